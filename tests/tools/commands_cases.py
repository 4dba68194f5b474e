"""Installing, inspecting, probing, exporting and generating, and what an interruption leaves."""

import json
import os
import pathlib
import resource
import signal
import subprocess
import unittest

from harness import HERE, TOOL, ToolCase, gdal, hills, write_raster

BOUNDS = (170, -10, 190, 10)


class Commands(ToolCase):
    def setUp(self):
        super().setUp()
        write_raster("My hills.tif", hills, BOUNDS, (80, 80))

    def test_install_list_and_remove(self):
        before = self.probe([(1, 180)])
        self.assertIn("moonhaul play --at 'My hills'", self.tool("import", "My hills.tif").stdout)
        self.refused("--force", "import", "My hills.tif")
        self.assert_ground([(1, 180), (-2, -175)], hills)
        info = json.loads(self.tool("info", "--verify", "--json").stdout)
        self.assertEqual((info["name"], info["body"], abs(info["lon"]), info["verified"]), ("My hills", "moon", 180, True))
        self.tool("info", "my hills", "--preview", "p.png")
        band = json.loads(gdal("gdalinfo", "-json", "-mm", "p.png"))["bands"][0]
        self.assertGreater(band["computedMax"] - band["computedMin"], 20)
        self.refused("no pack named", "remove", "../terrain/My hills")
        self.tool("remove", "MY HILLS")
        self.assertEqual(self.probe([(1, 180)]), before)

    def test_a_damaged_installed_pack_is_named_and_can_be_removed(self):
        path = json.loads(self.tool("import", "My hills.tif", "--name", "bad", "--json").stdout)["path"]
        os.truncate(path, 20000)
        self.refused("bad.pack: the pack is damaged", "probe", "0,0")
        self.refused("bad.pack: the pack is damaged", "info")
        self.tool("remove", "bad")

    def test_export_is_the_ground_and_imports_again(self):
        self.tool("import", "My hills.tif")
        self.tool("export", "-o", "out.tif", "--bounds", "175,-5,-175,5", "--size", "50x50")
        self.assertAlmostEqual(float(gdal("gdallocationinfo", "-valonly", "-geoloc", "out.tif", 183.1, 2.1)),
                               hills(2.1, 183.1), delta=0.5)
        self.tool("import", "out.tif", "-o", "again.pack")
        self.assert_ground([(1, 179), (-2, -178)], hills, "--terrain", "again.pack")
        self.refused("--force", "export", "-o", "out.tif", "--bounds", "0,0,1,1")
        self.refused("SOUTH less than NORTH", "export", "-o", "x.tif", "--bounds", "0,1,1,0", status=2)

    def test_probe_reads_lines_as_people_save_them(self):
        plain = self.tool("probe", "-1.5,350", "2,3").stdout
        self.assertTrue(plain.startswith("-1.5,-10,"))
        self.assertEqual(self.tool("probe", stdin="\ufeff -1.5 , 350 # one\r\n\r\n2\t3").stdout, plain)
        self.refused("line 2: latitude 91", "probe", stdin="1,2\n91,0\n")
        self.refused("not LAT,LON", "probe", "north", status=2)

    def test_probe_reads_spreadsheets(self):
        plain = self.tool("probe", "-1.5,-10.25", "2,3").stdout
        for sheet in (plain, self.tool("probe", "--json", stdin=plain).stdout,
                      "lat,lon\n-1.5,-10.25\n,\n2,3\n", "-1,5;-10,25\n2;3", '"-1,5","-10,25"\n"2","3"',
                      "-1.5,\t-10.25\n2  3  7", "-1,5\t-10,25\tx\n2\t3\t\t",
                      "1.5S,10.25W\n3 e, 2 n", "1.5 S 10.25 W\nN2 E3", "1\u00b030'S 10\u00b015'0\"W\n2\u00b0,3e0",
                      "\u22121.5,\u00a0\u221210.25\n2,3", "# lon,lat\n-10.25,-1.5\n3,2", "# Lat and lon\n-1.5,-10.25\n2,3",
                      "Sites of 2026;;\n\nName;Longitude (deg);LAT\nSite #3;-10,25;-1,5\n#N/A;3;2",
                      'note,center_lat,center_lon\r\n"a, ""b""\r\nc",-1.5,-10.25\r\n,2,3\r\n',
                      "lat,lat_error,West longitude\n-1.5,9,10.25\n2,9,357", "lat,ns,lon,ew\n1.5,S,10.25,W\n2,N,3,E"):
            with self.subTest(sheet):
                self.assertEqual(self.tool("probe", stdin=sheet).stdout, plain)

    def test_probe_names_the_line_that_it_cannot_read(self):
        for sheet, message in {
                "1,2\n#N/A,#N/A\n": "line 2: '#N/A' in column 1", "#N/A\n1,2": "line 1: '#N/A'",
                "lat;lon\n1;#DIV/0!": "line 2: '#DIV/0!' in column 2", "1;2\n#NV;#NV": "line 2: '#NV'",
                "lat,lon,z\n,5,100": "line 2: column 1 has no latitude", "\t5\t100": "line 1: column 1 has no",
                "1,5,2,5": "line 1: ambiguous", "1,5 2,5": "line 1: ", "-1S,2": "line 1: ambiguous",
                "lat,lon\n1,5,2,5": "line 2: 4 cells under a header of 2", "lat1,lon1,lat2,lon2": "line 1: ambiguous",
                "x,y\n1,2": "line 1: 'x' in column 1", "Tycho,1,2": "a header that names lat and lon",
                "lat,lon\n1E,2N": "line 2: a latitude cannot be E", '1,2\n3,4,"a\n5,6': "line 2: a quote is never closed",
                'n,lat,lon\n"a\nb",1,2\nc,91,2': "line 4: latitude 91", "1\0,\0": "not UTF-8"}.items():
            with self.subTest(sheet):
                self.refused(message, "probe", stdin=sheet)

    def test_a_generated_world_follows_its_seed(self):
        def generate(seed):
            return json.loads(self.tool("generate", "--style", "rolling", "--seed", seed, "--level", 1, "--radius", 20000,
                                        "--mean", 300, "--relief", 100, "--force", "--json").stdout)
        moon = self.probe([(0, 0)])
        self.assertNotEqual(generate(1)["fingerprint"], generate(2)["fingerprint"])
        self.assert_ground([(0, 0), (90, 0)], lambda *_: 300, "--terrain", "rolling-2", tolerance=60)
        self.assertEqual(self.probe([(0, 0)]), moon)
        self.refused("at most 1000 m", "generate", "--radius", 5000, "--relief", 2000, status=2)

    def test_version_1_still_opens(self):
        pack = HERE.parent / "fuzz/corpus/pack/version1.pack"
        self.tool("info", pack, "--verify")
        self.assert_ground([(20, 20), (21, 19)], hills, "--terrain", pack)


class Interruptions(ToolCase):
    def setUp(self):
        super().setUp()
        write_raster("small.tif", hills, BOUNDS, (40, 40))
        os.mkdir("packs")
        self.tool("import", "small.tif", "-o", "packs/kept.pack")
        self.kept = pathlib.Path("packs/kept.pack").read_bytes()

    def tearDown(self):
        self.assertEqual(os.listdir("packs"), ["kept.pack"])
        self.assertEqual(pathlib.Path("packs/kept.pack").read_bytes(), self.kept)

    def test_a_full_disk(self):
        for room in 100, len(self.kept) // 2, len(self.kept) - 1:
            def limit(room=room):
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
            self.refused("kept.pack: File too large", "import", "small.tif", "-o", "packs/kept.pack", "--force",
                         preexec_fn=limit)
        self.refused("x.tif: File too large", "export", "-o", "packs/x.tif", "--bounds", "0,0,9,9", "--size", "400x400",
                     preexec_fn=limit)

    def test_signals(self):
        gdal("gdal_translate", "-outsize", 40000, 40000, "small.tif", "large.vrt")
        for number in signal.SIGINT, signal.SIGKILL:
            with subprocess.Popen([TOOL, "import", "large.vrt", "-o", "packs/kept.pack", "--force", "--threads", "1"],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
                self.assertRegex(process.stderr.readline(), r"Importing: \d+% \(\d+:\d\d left\)")
                process.send_signal(number)
                self.assertEqual("interrupted" in process.stderr.read(), number == signal.SIGINT)


unittest.main()
