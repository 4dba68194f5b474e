"""Installing, inspecting, probing, exporting and generating, and what an interruption leaves."""

import array
import json
import math
import os
import pathlib
import resource
import signal
import subprocess
import unittest

from harness import HERE, MOON, RADIUS, TOOL, ToolCase, gdal, hills, write_raster, write_raw

BOUNDS = (170, -10, 190, 10)
POLAR = f"+proj=stere +lat_0=-90 +R={RADIUS}"
GAME = pathlib.Path(TOOL).with_name("moonhaul")
SUN_RADIUS = 695700 / 149597871


def values_of(path):
    gdal("gdal_translate", "-of", "ENVI", "-ot", "Float32", path, "values.raw")
    return array.array("f", pathlib.Path("values.raw").read_bytes())


def grid_of(path):
    info = json.loads(gdal("gdalinfo", "-json", path))
    return info["size"], [round(term, 3) for term in info["geoTransform"]]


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
                      "sep=;\n-1,5;-10,25\n2;3", "-1.5,\t-10.25\n2  3  7", "-1,5\t-10,25\tx\n2\t3\t\t",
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
                'n,lat,lon\n"a\nb",1,2\nc,91,2': "line 4: latitude 91", "name,lat,lon\nTotal,1,2": "line 2: 'Total'", "1\0,\0": "not UTF-8"}.items():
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


class Maps(ToolCase):
    def export(self, *arguments):
        self.tool("export", "-o", "out.tif", "--force", *arguments)
        return values_of("out.tif")

    def survey(self, function, crs, west, north, size, pixel):
        """Installs heights that are a function of the metres right of and below the top left corner."""
        write_raw("site.raw", "f", *size, (function((x + 0.5) * pixel, (y + 0.5) * pixel)
                                           for y in range(size[1]) for x in range(size[0])))
        gdal("gdal_translate", "-a_srs", crs, "-a_ullr", west, north, west + size[0] * pixel, north - size[1] * pixel,
             "site.raw", "site.tif")
        self.tool("import", "site.tif", "--scale", 1)

    def assert_close(self, values, expected, tolerance):
        """Wherever GDAL gives a value."""
        errors = [abs(value - truth) for value, truth in zip(values, expected, strict=True) if truth != -9999]
        self.assertGreater(len(errors), len(values) / 2)
        self.assertTrue(all(error <= tolerance for error in errors), max(errors))

    def test_any_projection_agrees_with_gdalwarp(self):
        write_raster("globe.tif", hills, (-180, -90, 180, 90), (720, 360))
        self.tool("import", "globe.tif")
        beside = "--config", "GDAL_PAM_ENABLED", "YES"
        for crs, bounds in ((POLAR, "30,-80,100,-70"), (f"+proj=laea +lat_0=40 +lon_0=180 +R={RADIUS} +units=km", "170,30,-170,50"),
                            (f"+proj=eqearth +R={RADIUS}", "-2e5,1e5,3e5,4e5"), ("moon", "5,5,20,30")):
            heights = self.export("--crs", crs, "--bounds", bounds, "--size", "40x30")
            gdal("gdal_create", *beside, "-if", "out.tif", "-burn", 1e5, "warped.tif")
            gdal("gdalwarp", *beside, "-r", "cubic", "-et", 0, "-wo", "XSCALE=1", "-wo", "YSCALE=1", "globe.tif", "warped.tif")
            self.assert_close(heights, values_of("warped.tif"), 1)
        self.refused("+R=1737400", "export", "-o", "x.tif", "--crs", "EPSG:3031", "--around", "0,0", status=2)
        self.refused("rest on a sphere", "export", "-o", "x.tif", "--crs", f"{MOON} +pm=10", "--around", "0,0", status=2)
        self.refused("does not show", "export", "-o", "x.tif", "--crs", f"+proj=ortho +R={RADIUS}", "--around", "0,180", status=2)

    def test_a_pole_or_a_place_comes_out_square(self):
        self.export("--crs", POLAR, "--bounds", "-180,-90,180,-89", "--resolution", 1000)
        self.assertEqual(grid_of("out.tif")[0], [round(4 * RADIUS * math.tan(math.radians(0.5)) / 1000)] * 2)
        for place in "-90,0", "Tycho":
            heights = self.export("--around", place, "--radius", 2.1, "--size", "21x21")
            self.assertEqual(grid_of("out.tif"), ([21, 21], [-2100, 200, 0, 2100, 0, -200]))
        self.assert_ground([(-43.2958, -11.2153)], lambda *_: heights[220], tolerance=0.01)
        corner, *_, middle = self.export("--crs", f"+proj=ortho +R={RADIUS}", "--bounds", "-2e6,-2e6,2e6,2e6", "--size", "9x9")[:41]
        self.assertTrue(math.isnan(corner) and math.isfinite(middle))

    def test_a_polar_survey_gets_its_own_grid_back_and_slopes_agree_with_gdaldem(self):
        self.survey(lambda x, y: 40 * math.sin(x / 90) * math.cos(y / 130), POLAR, 30000, 20000, (280, 100), 10)
        heights = self.export("--terrain", "site")
        self.assertEqual(grid_of("out.tif"), grid_of("site.tif"))
        inner = [i for i in range(280 * 3, 280 * 97) if 3 <= i % 280 < 277]
        gdal("gdaldem", "slope", "site.tif", "slope.tif")
        for values, truth in ((heights, values_of("site.tif")),
                              (self.export("--around", "site", "--layer", "slope"), values_of("slope.tif"))):
            self.assert_close([values[i] for i in inner], [truth[i] for i in inner], 0.1)

    def test_slope_allows_for_meridians_that_converge(self):
        write_raster("ramp.tif", lambda lat, lon: 1000 * (lon - 1), (0, 59, 2, 61), (80, 80))
        self.tool("import", "ramp.tif")
        slope = self.export("--bounds", "0.9,59.9,1.1,60.1", "--size", "5x5", "--layer", "slope")[12]
        self.assertAlmostEqual(slope, math.degrees(math.atan(1000 / math.radians(RADIUS / 2))), delta=0.02)

    def test_a_wall_casts_its_shadow_and_penumbra(self):
        """A wall 200 m high and 60 m thick, with a round top, along longitude 0 on a plain above all else."""
        crs, plain = f"+proj=eqc +R={RADIUS}", 9000
        self.survey(lambda x, _: plain + 200 * math.cos(math.pi / 2 * min(1, abs(x - 3000) / 30)) ** 2, crs, -3000, 300, (640, 120), 5)
        for elevation in 5, 20:
            shares = self.export("--crs", crs, "--bounds", "-2900,-5,-40,0", "--resolution", 5, "--layer", "sunlight",
                                 "--sun", f"0,{90 - elevation}")

            def share(west_m, elevation=elevation):
                arc = west_m / RADIUS
                top = math.atan2((RADIUS + plain + 200) * math.cos(arc) - RADIUS - plain, (RADIUS + plain + 200) * math.sin(arc))
                cut = max(-1, min(1, (top - math.radians(elevation) + arc) / SUN_RADIUS))
                return (math.acos(cut) - cut * math.sqrt(1 - cut * cut)) / math.pi
            for i, seen in enumerate(shares):
                west_m = 2897.5 - 5 * i
                self.assertTrue(share(west_m / 1.01) - 0.01 <= seen <= share(west_m * 1.01) + 0.01, (elevation, west_m, seen))
            self.assertEqual((shares[0], shares[-1]), (1, 0))

    def test_the_terminator_of_a_smooth_sphere_at_a_date(self):
        write_raster("sphere.tif", lambda *_: 0, (-180, -90, 180, 90), (720, 360))
        self.tool("import", "sphere.tif", "--scale", 1)
        shares = self.export("--bounds", "89.5,-0.005,90.5,0.005", "--size", "100x1", "--layer", "sunlight", "--sun", "0,0")
        cuts = (max(-1, min(1, math.radians(0.01 * i - 0.495) / SUN_RADIUS)) for i in range(100))
        self.assert_close(shares, [(math.acos(cut) - cut * math.sqrt(1 - cut * cut)) / math.pi for cut in cuts], 0.02)
        # Apollo 11 landed at 23.5 E with the Sun 10.8 degrees up in the east.
        shares = self.export("--bounds", "0,0.6,30,0.7", "--size", "300x1", "--layer", "sunlight", "--date", "1969-07-20 20:17")
        self.assertAlmostEqual(30 - sum(shares) / 10, 23.5 - 10.8, delta=0.3)
        self.refused("--date or --sun", "export", "-o", "x.tif", "--around", "0,0", "--layer", "sunlight", status=2)

    def test_no_pad_levels_a_survey(self):
        lat, lon = (json.loads(subprocess.check_output([GAME, "places", "--json"]).splitlines()[0])[key] for key in ("lat", "lon"))
        self.survey(lambda x, _: x / 5, f"+proj=stere +lat_0={lat} +lon_0={lon} +R={RADIUS}", -300, 300, (120, 120), 5)
        east = lon + math.degrees(20 / RADIUS / math.cos(math.radians(lat)))
        self.assert_ground([(lat, east)], lambda *_: 64, "--detail", "on", tolerance=1)
        depth = subprocess.check_output([GAME, "render", "-o", "x.png", "--depth", "-", "--at", f"{lat},{east}", "--alt", "100",
                                         "--pitch", "-90", "--size", "40x40", "--fov", "2"])
        self.assertAlmostEqual(100 - array.array("f", depth[-4:])[0], 64, delta=1)

    def test_an_output_has_its_format_and_replaces_no_pack(self):
        write_raster("hills.tif", hills, BOUNDS, (20, 20))
        self.tool("import", "hills.tif", "-o", "pack")
        self.refused("in use", "export", "-o", "./pack", "--terrain", "pack", "--force", status=2)
        self.refused("in use", "info", "pack", "--preview", "pack", status=2)
        self.refused("must end in .tif", "export", "-o", "x.png", "--terrain", "pack", status=2)
        self.refused("must end in .png", "info", "pack", "--preview", "x.tif", status=2)
        self.tool("info", "pack", "--verify", "--preview", "p.png")
        self.assertEqual(subprocess.check_output([TOOL, "info", "pack", "--preview", "-"]), pathlib.Path("p.png").read_bytes())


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
