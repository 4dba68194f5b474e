"""Downloads from a server of our own on the loopback address, which misbehaves to order."""

import http.server
import json
import os
import pathlib
import shutil
import ssl
import subprocess
import threading
import unittest

from harness import ToolCase, hills, lola_files

LABEL, IMAGE = lola_files("A", (10, 20, 30, 35), 4)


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
            return self.answer(200, LABEL)
        fault = self.server.faults.pop(0) if self.server.faults else None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        if isinstance(fault, int):
            return self.answer(fault, b"no")
        if fault == "page":
            return self.answer(200, b"\n<!DOCTYPE html><p>Down for maintenance")
        if fault == "unmeasured":
            return self.answer(200, IMAGE[:5000], length="")
        if fault == "old version":
            return self.answer(200, bytes(3000), len(IMAGE), ETag='"old"')
        if start == 0 or fault == "no ranges" or self.headers["If-Range"] != '"new"':
            return self.answer(200, IMAGE[:3000] if fault == "cut" else IMAGE, len(IMAGE), ETag='"new"')
        return self.answer(206, IMAGE[start:], Content_Range=f"bytes {start}-{len(IMAGE) - 1}/{len(IMAGE)}")


class Downloads(ToolCase):
    def serve(self, *faults, certificate=None):
        self.server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        self.server.faults, self.server.starts = list(faults), []
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        os.environ["no_proxy"] = "*"
        root = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server.server_port}/moved"
        os.makedirs("config/moonhaul")
        pathlib.Path("config/moonhaul/downloads.ini").write_text(
            f"[product local]\nsize_mb = 1\nurl = {root}/a.lbl\nurl = {root}/a.img\n")

    def assert_installs(self):
        log = self.tool("download", "local").stderr
        self.assert_ground([(22, 15), (33, 28)], hills)
        self.assertFalse(os.path.exists("data/moonhaul/downloads/local"))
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
