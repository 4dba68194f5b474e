"""serve, admin and sim --join as separate programs, on loopback. Arguments: the build folder, and how many kills."""
import json
import os
import queue
import random
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from contextlib import closing, suppress
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
KILLS = int(sys.argv.pop(1))


class Case(unittest.TestCase):
    def setUp(self):
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.port = 0

    def start(self, *arguments, user="player"):
        env = dict(os.environ, XDG_DATA_HOME=str(self.home / user), XDG_CONFIG_HOME=str(self.home / user))
        process = subprocess.Popen([BUILD / "moonhaul", *arguments], env=env, cwd=self.home, text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(self.end, process)
        return process

    @staticmethod
    def end(process):
        process.kill()
        process.wait()
        for stream in (process.stdin, process.stdout, process.stderr):
            with suppress(BrokenPipeError):
                stream.close()

    def finish(self, process, commands="", status=0):
        out, errors = process.communicate(commands.replace(";", "\n"))
        self.assertEqual(process.returncode, status, errors)
        return [json.loads(line) for line in out.splitlines() if line[:1] == "{"], out + errors

    def serve(self, *options, folder="moon", detail="off"):
        """With no detail, a world opens five times as fast."""
        server = self.start("serve", folder, "--listen", f"127.0.0.1:{self.port}", "--detail", detail, *options, user="host")
        first = server.stdout.readline()
        self.assertIn("listening", first, first or server.stderr.read())
        self.port = int(first.rsplit(":", 1)[1])
        return server

    def join(self, pilot, *options, port=None, user="player"):
        return self.start("sim", "--join", f"127.0.0.1:{port or self.port}", "--pilot", pilot, *options, user=user)

    def refused(self, process, part, status=1):
        text = self.finish(process, status=status)[1]
        self.assertIn(part, text)
        return text


class Door(Case):
    def test_passwords_keys_and_the_folder(self):
        (self.home / "secret").write_bytes(b"\xef\xbb\xbfopen sesame\r\n\r\n")
        server = self.serve("--password-file", "secret")
        self.refused(self.start("serve", "moon", "--listen", "127.0.0.1:0"), "another server is running")
        for _ in range(150):  # more than the door holds, and they never speak
            self.addCleanup(socket.create_connection(("127.0.0.1", self.port)).close)
        self.refused(self.join("Ann"), "needs a password")
        self.finish(self.join("Ann", "--password", "open sesame"))
        for path in ("moon/ledger", "player/moonhaul/keyring"):
            self.assertEqual((self.home / path).stat().st_mode & 0o077, 0)
        for _ in range(5):
            self.refused(self.join("Ann", "--password", "guess"), "password is wrong")
        self.refused(self.join("Ann", "--password", "open sesame"), "too many wrong passwords")
        self.assertRegex(self.finish(self.start("admin", "moon", "pilots"))[1], "Ann +away +Apprentice")
        server.terminate()
        self.assertIn("Ann has joined", self.finish(server)[1])

        self.serve(folder="other")
        key = re.search(r"is now (\S+),", self.refused(self.join("Ann"), "key has changed"))[1]
        self.finish(self.join("Ann", "--server-key", key))

        with closing(sqlite3.connect(self.home / "moon/ledger")) as ledger:
            self.assertEqual(ledger.execute("PRAGMA user_version").fetchone(), (1,))
            ledger.execute("PRAGMA user_version = 2")
        self.refused(self.start("serve", "moon", "--listen", "127.0.0.1:0"), "made by a newer Moonhaul")

    def test_terrain_must_be_the_same(self):
        pack = Path(__file__).resolve().parents[1] / "fuzz/corpus/pack/version1.pack"
        self.serve("--terrain", pack, detail="on")
        self.refused(self.join("Ann"), "the pack 'version1'")
        self.refused(self.join("Ann", "--terrain", pack, "--detail", "off"), "leave out --detail off")
        self.finish(self.join("Ann", "--terrain", pack))

    def test_a_host_flies_beside_the_server(self):
        host = self.start("sim", "--host", "moon", "--listen", "127.0.0.1:0", "--pilot", "Host", "--detail", "off")
        self.assertIn("no pilot is called 'Bob'", self.finish(host, "pilots; unban Bob", status=1)[1])
        self.refused(self.start("sim", "--pilot", "Ann"), "need --join", status=2)


class BadLine:
    """A proxy that holds each piece for 200 ms with jitter. It holds 2% a round trip longer, as TCP does after a loss."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.sockets = []
        threading.Thread(target=self.accept, args=(port,), daemon=True).start()

    def accept(self, port):
        with suppress(OSError):
            while True:
                pair = self.listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                self.sockets += pair
                for seed, (source, sink) in enumerate((pair, pair[::-1])):
                    pieces = queue.SimpleQueue()
                    threading.Thread(target=self.read, args=(source, pieces, random.Random(seed)), daemon=True).start()
                    threading.Thread(target=self.write, args=(sink, pieces), daemon=True).start()

    @staticmethod
    def read(source, pieces, draws):
        with suppress(OSError):
            while piece := source.recv(1400):
                pieces.put((time.monotonic() + draws.uniform(0.15, 0.25) + 0.6 * (draws.random() < 0.02), piece))

    @staticmethod
    def write(sink, pieces):
        with suppress(OSError):
            while True:
                due, piece = pieces.get()
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(piece)

    def cut(self):
        while self.sockets:
            with self.sockets.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


def status_after(pilot, commands):
    pilot.stdin.write(commands.replace(";", "\n") + "\nstatus\n")
    pilot.stdin.flush()
    line = pilot.stdout.readline()
    assert line, pilot.stderr.read()
    return json.loads(line)


class Hardship(Case):
    def test_a_bad_line_that_drops_leaves_the_flight_as_it_is_offline(self):
        out, back = "accept 1; autopilot to; wait 20", "gear 2; wait until down; wait 2"
        offline = self.finish(self.start("sim", "--career", "Ann"), f"{out}; status; {back}; status")[0]
        self.serve(detail="on")
        line = BadLine(self.port)
        self.addCleanup(line.listener.close)
        self.addCleanup(line.cut)
        ann = self.join("Ann", port=line.port)
        self.assertEqual(status_after(ann, out)["hash"], offline[0]["hash"])
        line.cut()
        self.assertEqual(status_after(ann, back)["hash"], offline[1]["hash"])
        self.finish(ann)
        self.assertGreater(offline[1]["hauled_kg"], 0)

    def test_kills_lose_no_confirmed_delivery_and_pay_none_twice(self):
        """Bob's program is killed too, and the ledger must have what he was last told. Ann flies on through every kill."""
        draws = random.Random(17)
        server = self.serve()
        ann = self.join("Ann")
        runs = {"Ann": 0, "Bob": 0}
        endings = {}
        stop = threading.Event()

        def shuttle(name, pilot):
            try:
                now = status_after(pilot, "wait until down")
                while not stop.is_set():
                    to = "Purbach Garden" if now["pad"] == "Purbach" else "Purbach"
                    trade = "buy 1 medicine; sell medicine;" if now["credits"] > 50 else ""
                    load = "" if now["cargo_kg"] >= 400 else f"{trade} load 400;"
                    now = status_after(pilot, f"{load} autopilot to {to}; wait until down; save")
                    runs[name] += 1
            except (AssertionError, OSError, ValueError) as ending:
                endings[name] = ending

        def careers():
            with closing(sqlite3.connect(self.home / "moon/ledger")) as ledger:
                rows = ledger.execute("SELECT name, state FROM pilots WHERE length(state)").fetchall()
            unpack = lambda state: subprocess.run(["zstd", "-dc"], input=state, capture_output=True, check=True).stdout
            return {name: json.loads(unpack(state))["state"]["career"] for name, state in rows}

        flying = threading.Thread(target=shuttle, args=("Ann", ann), daemon=True)
        status_after(ann, "")
        flying.start()
        for _ in range(KILLS):
            bob = self.join("Bob", user="bob")
            status_after(bob, "wait until down; save")
            runs["Bob"] = careers()["Bob"]["flight_count"]
            bobs = threading.Thread(target=shuttle, args=("Bob", bob), daemon=True)
            bobs.start()
            wanted = runs["Bob"] + draws.randrange(2)
            while runs["Bob"] < wanted and bobs.is_alive():
                time.sleep(0.002)
            time.sleep(draws.uniform(0, 0.06))
            self.end(server)
            bob.kill()
            bobs.join()
            self.end(bob)
            self.assertIsNone(endings.get("Ann"))
            self.assertEqual(str(endings.get("Bob", "")).count("moonhaul:"), 0, endings)
            confirmed = dict(runs)
            kept = careers()
            for name, count in confirmed.items():
                self.assertIn(kept[name]["flight_count"] - count, (0, 1), name)
            server = self.serve()
        stop.set()
        flying.join()
        last = status_after(ann, "")
        self.finish(ann)  # which fails if the server ever had to correct her
        kept = careers()
        self.assertGreater(runs["Ann"], 0)
        self.assertEqual(kept["Ann"]["flight_count"], runs["Ann"])
        self.assertEqual(kept["Ann"]["credits"], last["credits"])
        for career in kept.values():
            self.assertEqual(sum(career["work"]["delivered_kg"].values()), 400 * career["flight_count"])
        print(f"{KILLS} kills, {runs['Ann']} deliveries by Ann and {runs['Bob']} by Bob")


unittest.main()
