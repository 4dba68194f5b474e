"""Downloads from a server of our own on the loopback address, which misbehaves to order."""

import email.utils
import http.server
import json
import os
import pathlib
import shutil
import ssl
import subprocess
import threading
import time
import unittest

from harness import ToolCase, hills, lola_files

LABEL, IMAGE = lola_files("A", (10, 20, 30, 35), 4)
# An earlier version of the product, with files of the same sizes.
OLD_LABEL, OLD_IMAGE = LABEL.replace(b"FACTOR = 0.5", b"FACTOR = 0.7"), bytes(len(IMAGE))


class Handler(http.server.BaseHTTPRequestHandler):
    """Each request for the image takes the next of the server's faults."""

    def log_message(self, *_):
        pass

    def answer(self, status, body, length=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body) if length is None else length, **headers}.items():
            if value != "":
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        if self.path.startswith("/moved/"):
            return self.answer(302, b"<html>moved</html>", Location=self.path[6:], Content_Type="text/html")
        if self.path.endswith(".lbl"):
            return self.send_version(self.server.labels.pop(0) if self.server.labels else LABEL)
        fault = self.server.faults.pop(0) if self.server.faults else None
        self.server.starts.append(self.start())
        if isinstance(fault, int):
            return self.answer(fault, b"no")
        if isinstance(fault, dict):
            return self.answer(429, b"later", **fault)
        if fault == "page":
            return self.answer(200, b"\n<!DOCTYPE html><p>Down for maintenance")
        if fault == "unmeasured":
            return self.answer(200, IMAGE[:5000], length="")
        if fault == "unended":
            return self.answer(200, b"%x\r\n%s\r\n" % (len(IMAGE), IMAGE), length="", Transfer_Encoding="chunked",
                               **self.server.validators("new"))
        if fault == "old version":
            return self.answer(200, OLD_IMAGE[:3000], len(IMAGE), **self.server.validators("old"))
        if fault in ("cut", "no ranges"):
            return self.answer(200, IMAGE[:3000] if fault == "cut" else IMAGE, len(IMAGE), **self.server.validators("new"))
        return self.send_version(OLD_IMAGE if fault == "old and whole" else IMAGE)

    def start(self):
        return int(self.headers.get("Range", "bytes=0-")[6:-1])

    def send_version(self, body):
        validators, start = self.server.validators("new" if body in (LABEL, IMAGE) else "old"), self.start()
        if start == 0 or (self.server.if_range and self.headers["If-Range"] not in validators.values()):
            return self.answer(200, body, **validators)
        if start >= len(body):
            return self.answer(416, b"", Content_Range=f"bytes */{len(body)}")
        return self.answer(206, body[start:], Content_Range=f"bytes {start}-{len(body) - 1}/{len(body)}", **validators)

    def date_time_string(self, timestamp=None):
        """The server's clock stands still, and is years from ours."""
        return http_date(0)


def http_date(seconds):
    return email.utils.formatdate(1e9 + seconds, usegmt=True)


def tags(version):
    return {"ETag": f'"{version}"'}


def dates(version):
    return {"Last_Modified": http_date(-900 if version == "old" else -60)}


# Each names both versions alike.
USELESS = {"none": lambda _: {}, "weak": lambda _: {"ETag": 'W/"a"'}, "this second": lambda _: {"Last_Modified": http_date(0)}}


class Downloads(ToolCase):
    def serve(self, *faults, certificate=None, validators=tags, if_range=True, labels=()):
        self.server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        self.server.faults, self.server.starts = list(faults), []
        self.server.validators, self.server.if_range, self.server.labels = validators, if_range, list(labels)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        os.environ["no_proxy"] = "*"
        root = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server.server_port}/moved"
        os.makedirs("config/moonhaul", exist_ok=True)
        pathlib.Path("config/moonhaul/downloads.ini").write_text(
            f"[product local]\nsize_mb = 1\nurl = {root}/a.lbl\nurl = {root}/a.img\n")

    def assert_installs(self):
        log = self.tool("download", "local").stderr
        self.assert_ground([(22, 15), (33, 28)], hills)
        self.assertFalse(os.path.exists("data/moonhaul/downloads/local"))
        self.tool("remove", "local")
        return log

    def assert_fails(self, message):
        self.refused(message, "download", "local")
        self.assertEqual(self.tool("info", "--json").stdout, "")

    def test_the_list_needs_no_network(self):
        self.serve()
        names = {json.loads(line)["name"] for line in self.tool("download", "--list", "--json").stdout.splitlines()}
        self.assertLessEqual({"moon16", "moon64", "albedo", "apollo11", "site01", "mars", "local"}, names)
        self.refused("did you mean 'local'", "download", "locla", status=2)
        self.assertEqual(self.server.starts, [])

    def test_it_retries_and_resumes(self):
        self.serve("cut", 503)
        log = self.assert_installs()
        self.assertEqual(self.server.starts, [0, 3000, 3000])
        self.assertRegex(log, r"(?s)^Downloading local, about 1 MB.*a.img is 0.01 MB.*in 0.5 s.*503.*in 1 s")

    def test_a_later_run_resumes(self):
        self.serve("cut", 404)
        self.assert_fails("HTTP status 404")
        self.assertIn("resuming", self.assert_installs())

    def test_a_server_without_ranges(self):
        self.serve("cut", "no ranges")
        self.assert_installs()

    def test_a_file_that_changed_is_fetched_whole(self):
        self.serve("old version")
        self.assert_installs()

    def test_two_versions_are_never_spliced(self):
        for name, validators in {"tags": tags, "dates": dates, **USELESS}.items():
            with self.subTest(name):
                self.serve("old version", validators=validators, if_range=False)
                self.assert_installs()
                self.assertEqual(self.server.starts[-1], 0)

    def test_a_date_is_enough_to_resume(self):
        self.serve("cut", validators=dates)
        self.assert_installs()
        self.assertEqual(self.server.starts, [0, 3000])

    def test_a_label_and_its_image_are_of_one_version(self):
        for validators in tags, USELESS["none"]:
            for faults in [], ["old and whole"]:
                self.serve(*faults, validators=validators, labels=[OLD_LABEL])
                self.assert_installs()
            self.serve(404, validators=validators, labels=[OLD_LABEL])
            self.assert_fails("HTTP status 404")
            self.assert_installs()

    def test_files_that_keep_changing_are_refused(self):
        self.serve(*["old and whole", None] * 9, labels=[OLD_LABEL, LABEL] * 9)
        self.assert_fails("keep changing")

    def test_a_whole_part_is_not_fetched_again(self):
        self.serve("unended")
        self.assert_installs()
        self.assertEqual(self.server.starts, [0, len(IMAGE), len(IMAGE) - 1])

    def test_it_waits_as_long_as_the_server_asks(self):
        self.serve({"Retry_After": 1}, {"Retry_After": http_date(2)})
        start = time.monotonic()
        self.assertRegex(self.assert_installs(), "(?s)429; trying again in 1 s.*429; trying again in 2 s")
        self.assertGreaterEqual(time.monotonic() - start, 3)
        for wait in 3600, http_date(3600):
            self.serve({"Retry_After": wait})
            self.assert_fails("a wait of 60 minutes, and the limit is 10")

    def test_an_error_page_and_a_short_file_are_not_kept(self):
        self.serve("page", "unmeasured")
        self.assert_fails("web page")
        self.assert_fails("truncated")
        self.assert_installs()

    @unittest.skipUnless(shutil.which("openssl"), "no openssl")
    def test_an_untrusted_certificate_is_refused(self):
        subprocess.run("openssl req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1 -keyout own.pem -out own.pem".split(),
                       check=True, capture_output=True)
        self.serve(certificate="own.pem")
        self.assert_fails("certificate")


unittest.main()
