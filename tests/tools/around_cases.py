"""`download --around`, from a server of our own on the loopback address."""

import json
import math
import os
import pathlib
import re
import signal
import subprocess
import threading
import unittest

from harness import RADIUS, REAL_DATA, TOOL, ToolCase, hills
from survey_server import SurveyServer, rugged, surveys

SITE = 20.1911, 30.7723
TILE = "sldem2015_512_00n_30n_000_045_float"
REAL_LABEL = REAL_DATA / "labels" / f"{TILE.upper()}.LBL"


def ring(centre, km, count=24):
    lat, arc = math.radians(centre[0]), 1000 * km / RADIUS
    for i in range(count):
        bearing = 2 * math.pi * i / count
        x = math.cos(arc) * math.cos(lat) - math.sin(arc) * math.cos(bearing) * math.sin(lat)
        z = math.cos(arc) * math.sin(lat) + math.sin(arc) * math.cos(bearing) * math.cos(lat)
        east = math.degrees(math.atan2(math.sin(arc) * math.sin(bearing), x))
        yield math.degrees(math.asin(z)), math.remainder(centre[1] + east, 360)


class Around(ToolCase):
    def serve(self, **options):
        self.server = SurveyServer(**options)
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        # Any other host is sought through this server too, so no slip can reach NASA.
        os.environ.update(no_proxy="127.0.0.1", http_proxy=self.server.url, https_proxy=self.server.url)

    def download(self, *options, place="Apollo 17", km=3, folder="", **expected):
        return self.tool("download", "--around", place, "--radius", km, "--mirror", self.server.url + folder, "--force",
                         *options, **expected).stderr

    def assert_fine(self, centre=SITE, km=3):
        places = [centre, *(place for share in (0.02, 0.1, 0.3, 0.5, 0.7, 1) for place in ring(centre, km * share))]
        self.assert_ground(places, lambda *place: rugged(*place) + self.server.rise)

    def assert_fails(self, message, *options):
        self.assertIn(message, self.download(*options, status=1))
        self.assertEqual(self.tool("info", "--json").stdout, "")

    def test_it_takes_only_what_it_needs(self):
        self.serve(images=surveys(surround_per_degree=128))
        log = self.download(km=10)
        self.assert_fine(km=10)
        self.assert_ground([*ring(SITE, 60), *ring(SITE, 129)], hills)
        needed = ((20e3 / 59.2) ** 2 * 4 + (260e3 / 236.9) ** 2 * 2) / math.cos(math.radians(SITE[0]))
        self.assertLess(sum(self.server.sent), 1.05 * needed)
        self.assertEqual(int(re.search(r"about (\d+) MB", log)[1]), math.ceil(needed / 1e6))
        self.assertLess(len(self.server.requests), 60)
        self.assertLessEqual(len(self.server.connections), 4)
        self.assertFalse(os.path.exists("data/moonhaul/downloads/around-apollo-17"))
        self.tool("remove", "around-apollo-17")

    def test_every_kind_of_edge(self):
        places = {(30.01, 44.99): 4, (0.01, -0.01): 4, (-29.99, 179.99): 4, (-45, 315): 2, (60.01, 0.02): 3, (-59.97, 130): 2,
                  (75, -100): 1, (-70, 20): 1, (90, 0): 1, (-90, 0): 1, (-89.95, 140): 1}
        for place, files in places.items():
            with self.subTest(place):
                self.serve()
                self.download("--name", "here", place="%g,%g" % place)
                self.assert_fine(place)
                self.assert_ground(list(ring(place, 100)), hills, tolerance=1)
                self.assertEqual(len(set(self.server.requests) - {"ldem_128"}), files)

    @unittest.skipUnless(REAL_LABEL.exists(), "no real files")
    def test_the_real_label(self):
        self.serve()
        self.server.images[TILE].label = REAL_LABEL.read_bytes()
        self.download()
        self.assert_fine()

    def test_a_missing_surround_is_no_failure(self):
        for name in "ldem_128.lbl", "ldem_128.img":
            self.serve(missing=[name])
            self.assertRegex(self.download(), f"{name}.*404; going on without the coarser surround")
            self.assert_fine()

    def test_two_surveys_meet_at_sixty_degrees_unbent(self):
        self.serve(missing=["ldem_128.lbl"])
        self.download(place="59.9,5", km=8)
        self.assert_fine((59.9, 5), 8)

    def test_a_missing_survey_is_one(self):
        for name in f"{TILE}.lbl", f"{TILE}.img":
            self.serve(missing=[name])
            self.assert_fails(f"{name}: the server answered with HTTP status 404")

    def test_servers_that_take_few_ranges_at_once(self):
        for most, too_many in (1, "whole"), (1, "first"), (1, "refuse"), (5, "whole"), (5, "first"), (5, "refuse"):
            with self.subTest(most=most, too_many=too_many):
                self.serve(most_ranges=most, too_many=too_many)
                self.assertNotIn("trying again", self.download())
                self.assert_fine()
                self.assertLess(self.server.requests.count(TILE), 115 if most == 1 else 40)

    def test_a_server_that_ignores_ranges(self):
        self.serve(most_ranges=0)
        self.assert_fails("ignores byte ranges, so 0.1 MB of rows take 468 MB to read; give --read-through")
        self.assertEqual(self.server.requests, [TILE])
        self.serve(most_ranges=0, missing=["ldem_128.lbl"])
        self.download("--read-through", place="29.97,10", km=0.5)
        self.assert_fine((29.97, 10), 0.5)
        self.assertEqual(self.server.requests, [TILE])

    def test_it_tries_again(self):
        self.serve(before={2: "cut", 4: 503, 7: "shifted", 8: 429}.get)
        self.assertIn("trying again in 1 s", self.download())
        self.assert_fine()

    def test_a_later_run_resumes_and_mends(self):
        self.serve(most_ranges=1, before=lambda number: 400 if number > 80 else None)
        self.assert_fails("HTTP status 400")
        with open(f"data/moonhaul/downloads/around-apollo-17/{TILE}.rows", "r+b") as rows:
            rows.seek(25000)
            rows.write(bytes(1000))
        self.serve(most_ranges=1)
        self.assertIn("resuming", self.download())
        self.assert_fine()
        self.assertLess(self.server.requests.count(TILE), 40)

    def test_two_versions_are_never_spliced(self):
        def change_at_fifty(number):
            self.server.rise = 100 * (number >= 50)
        for tags in True, False:
            with self.subTest(tags=tags):
                self.serve(most_ranges=1, tags=tags, before=change_at_fifty)
                self.assertIn("has changed", self.download())
                self.assert_fine()
                self.serve(most_ranges=1, tags=tags, before=lambda number: 400 if number > 50 else None)
                self.download(status=1)
                self.serve(tags=tags)
                self.server.rise = 200
                self.assertNotIn("resuming", self.download())
                self.assert_fine()

    def test_a_label_and_its_rows_are_of_one_version(self):
        self.serve(before=lambda _: setattr(image, "label", good))
        image = self.server.images[TILE]
        good, image.label = image.label, image.label.replace(b"SCALING_FACTOR = 1", b"SCALING_FACTOR = 2")
        self.download()
        self.assert_fine()

    def test_a_file_that_keeps_changing_or_is_not_its_labels(self):
        self.serve(before=lambda number: setattr(self.server, "rise", number))
        self.assert_fails("keeps changing")
        self.serve()
        self.server.images[TILE].size -= 92160
        self.assert_fails("has 1415485440 bytes, but its label describes 1415577600")

    def test_a_redirect_is_followed_once(self):
        self.serve(most_ranges=1)
        self.download(folder="/moved/")
        self.assert_fine()
        self.assertEqual(self.server.redirects.count(f"/moved/{TILE}.img"), 1)

    def test_the_settings_move_a_survey(self):
        self.serve()
        os.makedirs("config/moonhaul")
        pathlib.Path("config/moonhaul/downloads.ini").write_text(
            f"[survey sldem2015]\nurl = {self.server.url}/SLDEM2015_512_{{tile}}_FLOAT.LBL\n"
            f"[survey surround]\nurl = {self.server.url}/LDEM_128.LBL\n")
        done = self.tool("download", "--around", "-3.5,350", "--radius", 1, "--json")
        self.assertIn("around-3.50s-10.00w", json.loads(done.stdout)["path"])
        self.assertIn("SLDEM2015_512_30S_00S_315_360_FLOAT", done.stderr)
        self.assert_fine((-3.5, -10), 1)

    def test_the_settings_name_a_mirror(self):
        self.serve()
        os.makedirs("config/moonhaul")
        pathlib.Path("config/moonhaul/downloads.ini").write_text(f"[mirror]\nurl = {self.server.url}\n")
        self.tool("download", "--around", "apollo17", "--radius", 1)
        self.assert_fine(km=1)

    def test_a_kill_loses_no_row_that_has_arrived(self):
        self.serve(most_ranges=1, before=lambda number: tool.kill() if number == 80 else None)
        with subprocess.Popen([TOOL, "download", "--around", "Apollo 17", "--radius", "3", "--mirror", self.server.url],
                              stderr=subprocess.DEVNULL) as tool:
            self.assertEqual(tool.wait(), -signal.SIGKILL)
        self.serve(most_ranges=1)
        self.download()
        self.assert_fine()
        self.assertLess(self.server.requests.count(TILE), 40)

    def test_wrong_usage(self):
        self.serve()
        mirror = "--mirror", self.server.url
        self.refused("the nearest name is 'Tycho'", "download", "--around", "Tyhco", *mirror, status=2)
        self.refused("either NAME, --around PLACE or --list", "download", "moon16", "--around", "0,0", *mirror, status=2)
        self.refused("--radius needs --around", "download", "moon16", "--radius", 5, *mirror, status=2)
        self.refused("500", "download", "--around", "0,0", "--radius", 900, *mirror, status=2)
        self.assertEqual(self.server.connections, [])


unittest.main()
