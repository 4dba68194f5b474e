"""Each form of raster comes back at the right place and height, or is refused with its cause."""

import array
import json
import math
import os
import pathlib
import random
import subprocess
import unittest

from harness import (HERE, LOLA, MOON, RADIUS, REAL_DATA, TOOL, ToolCase, cylindrical, gdal, hills, lola_files,
                     pds_label, pixel_centres, write_raster, write_raw)

GLOBE = (-180, -90, 180, 90)
REGION = (10, 20, 30, 35)


def places_in(bounds, margin=0.0, count=200):
    west, south, east, north = bounds
    chance = random.Random(1)
    return [(chance.uniform(south + margin, north - margin),
             (chance.uniform(west + margin, east - margin) + 180) % 360 - 180) for _ in range(count)]


EVERYWHERE = places_in(GLOBE) + [(90, 0), (-90, 77), (89.9, -100), (0, 180), (7, -180), (-7, 360), (45, 0), (35.2644, 45)]


def places_of_pixels(path, pixels):
    """As GDAL reads the file."""
    lines = gdal("gdaltransform", "-t_srs", MOON, path, stdin="".join(f"{x} {y}\n" for x, y in pixels))
    return [(float(line.split()[1]), float(line.split()[0])) for line in lines.splitlines()]


class Forms(ToolCase):
    def check(self, source, places, *options, expected=hills, tolerance=0.5):
        report = self.tool("import", source, "-o", "out.pack", "--force", *options).stdout
        self.assert_ground(places, expected, "--terrain", "out.pack", tolerance=tolerance)
        return report

    def test_lola_pair_by_either_half_in_any_case(self):
        label, image = lola_files("LDEM_1", (0, -90, 360, 90), 1)
        pathlib.Path("ldem_1.lbl").write_bytes(label)
        pathlib.Path("Ldem_1.img").write_bytes(image)
        self.assertIn("radii in metres", self.check("LDEM_1.IMG", EVERYWHERE))
        os.rename("Ldem_1.img", "ldem_1.img")
        self.assertIn("moonhaul play --terrain out.pack", self.check("ldem_1.lbl", EVERYWHERE))

    def test_mola_goes_by_its_bounds_and_stays_off_the_moon(self):
        bounds = (0, -90, 360, 90)
        pixels = array.array("h", (round(hills(*place)) for place in pixel_centres(bounds, 360, 180)))
        pixels.byteswap()
        pathlib.Path("megt.img").write_bytes(pixels.tobytes())
        pathlib.Path("megt.lbl").write_text(pds_label(
            "MEGT.IMG", (360, 180), {"SAMPLE_TYPE": "MSB_INTEGER", "SAMPLE_BITS": 16, "UNIT": "METER"},
            cylindrical(bounds, 1, radius_km=3396, shift=1), "MARS", 3396))
        moon = self.probe([(1, 2)])
        self.tool("import", "megt.img")
        self.assert_ground(EVERYWHERE, hills, "--body", "mars", tolerance=1)
        self.assertEqual(self.probe([(1, 2)]), moon)
        self.refused("another body, mars, not of moon", "import", "megt.img", "--body", "moon", "--force")

    def test_kilometres_and_an_attached_label_centred_on_zero(self):
        bounds = (170, -10, 200, 10)
        label = pds_label(4097, (120, 80), {"SAMPLE_TYPE": "PC_REAL", "SAMPLE_BITS": 32, "UNIT": "KILOMETER",
                                            "OFFSET": 1737.4}, cylindrical(bounds, 4, centre=0), attached=True)
        pixels = array.array("f", (hills(*place) / 1000 for place in pixel_centres(bounds, 120, 80)))
        pathlib.Path("tile.img").write_bytes(label.encode().ljust(4096) + pixels.tobytes())
        self.assertIn("radii in kilometres", self.check("tile.img", places_in(bounds, 1)))

    def test_a_label_without_a_unit_is_in_metres(self):
        pixels = array.array("f", (hills(*place) for place in pixel_centres(REGION, 80, 60)))
        pathlib.Path("dtm.img").write_bytes(pixels.tobytes())
        pathlib.Path("dtm.lbl").write_text(
            pds_label("DTM.IMG", (80, 60), {"SAMPLE_TYPE": "PC_REAL", "SAMPLE_BITS": 32}, cylindrical(REGION, 4)))
        self.check("dtm.lbl", places_in(REGION, 1))

    def test_moon_kit(self):
        write_raster("ldem_1.tif", lambda lat, lon: 0 if lat > 89 else hills(lat, lon) / 1000, GLOBE, (360, 180),
                     georeferenced=False)
        self.check("ldem_1.tif", places_in((-180, -90, 180, 86)))
        write_raster("ldem_1_uint.tif", lambda *place: 2 * hills(*place) + 20000, GLOBE, (360, 180), kind="H",
                     georeferenced=False)
        self.check("ldem_1_uint.tif", EVERYWHERE)

    def test_containers(self):
        write_raster("a.tif", lambda *place: 4 * hills(*place), REGION, (80, 60), "-a_scale", 0.25, "-a_offset", RADIUS,
                     "-mo", "AREA_OR_POINT=Point", kind="h")
        gdal("gdalwarp", "-t_srs", f"+proj=eqc +lat_ts=27 +lon_0=180 +R={RADIUS}", "-r", "cubic", "a.tif", "eqc.tif")
        gdal("gdal_translate", "-of", "ISIS3", "eqc.tif", "b.cub")
        gdal("gdal_translate", "-of", "PDS4", "a.tif", "c.xml")
        for source in "a.tif", "eqc.tif", "b.cub", "c.img":
            with self.subTest(source):
                self.check(source, places_in(REGION, 1.5))

    def test_jpeg_2000_takes_its_scale_from_its_label(self):
        write_raster("LDEM.JP2", lambda *place: 2 * hills(*place), REGION, (80, 60), "-of", "JP2OpenJPEG", "-co",
                     "REVERSIBLE=YES", "-co", "QUALITY=100", kind="h")
        pathlib.Path("LDEM_JP2.LBL").write_text(pds_label("LDEM.IMG", (80, 60), LOLA, cylindrical(REGION, 4)).replace(
            "RECORD_TYPE", 'OBJECT = COMPRESSED_FILE\nFILE_NAME = "LDEM.JP2"\nENCODING_TYPE = "JP2"\n'
                           "END_OBJECT = COMPRESSED_FILE\nRECORD_TYPE"))
        self.check("LDEM.JP2", places_in(REGION, 1))

    def test_projections(self):
        for system, (x, y), side in (("+proj=stere +lat_0=-90", (300, -200), 1500),
                                     ("+proj=stere +lat_0=90", (40000, 9000), 8000),
                                     ("+proj=ortho +lat_0=30 +lon_0=179", (0, 0), 300000)):
            with self.subTest(system):
                def ground(lat, lon, frequency=RADIUS / side):
                    return hills(lat, lon, frequency) / 5
                place = ["-a_srs", f"{system} +R={RADIUS}", "-a_ullr", x - side, y + side, x + side, y - side]
                write_raw("p.raw", "f", 64, 64, [0] * 4096)
                gdal("gdal_translate", *place, "p.raw", "p.tif")
                centres = places_of_pixels("p.tif", [(i % 64 + 0.5, i // 64 + 0.5) for i in range(4096)])
                write_raw("p.raw", "f", 64, 64, (ground(*centre) for centre in centres))
                gdal("gdal_translate", *place, "p.raw", "p.tif")
                inner = [c for i, c in enumerate(centres) if 3 < i % 64 < 60 and 3 < i // 64 < 60]
                self.check("p.tif", inner[::5], expected=ground)

    def test_a_grid_that_runs_west_across_the_date_line(self):
        write_raster("west.tif", hills, (190, 20, 170, 35), (80, 60))
        self.check("west.tif", places_in((170, 20, 190, 35), 1))

    def test_a_folder_of_tiles_has_no_seams(self):
        os.mkdir("tiles")
        for i, bounds in enumerate([(350, 0, 360, 10), (0, 0, 10, 10), (-10, -10, 0, 0), (0, -10, 10, 0)]):
            write_raster(f"tiles/{i}.TIF", hills, bounds, (30, 30))
        pathlib.Path("tiles/readme.txt").write_text("four tiles")
        seams = [(0, i / 2) for i in range(-16, 17)] + [(i / 2, 0) for i in range(-16, 17)]
        self.assertIn("and 3 more: 60x60", self.check("tiles/", seams))

    def test_every_marker_makes_the_same_gap(self):
        holes = {(24, 14): math.nan, (24, 20): -3.40282266e38, (24, 26): -9999, (35, 10): 1e20}
        write_raster("gaps.tif", lambda lat, lon: next(
            (value for at, value in holes.items() if math.dist(at, (lat, lon)) < 2.5), hills(lat, lon)), REGION, (200, 150))
        self.refused("--nodata", "import", "gaps.tif")
        self.check("gaps.tif", places_in((15, 28, 29, 34)), "--nodata", -9999)
        write_raster("nan.tif", lambda lat, lon: math.nan if any(math.dist(at, (lat, lon)) < 2.5 for at in holes)
                     else hills(lat, lon), REGION, (200, 150))
        self.tool("import", "nan.tif", "-o", "nan.pack")
        inside = [(24, 14), (24, 20), (24, 26), (34.5, 10.5)]
        self.assertEqual(self.probe(inside, "--terrain", "out.pack"), self.probe(inside, "--terrain", "nan.pack"))
        rims = [(26.55, 14), (21.45, 20), (24, 28.55)]
        just_within = dict(zip([(26.45, 14), (21.55, 20), (24, 28.45)], rims))
        self.assert_ground(list(just_within), lambda *place: hills(*just_within[place]), "--terrain", "out.pack",
                           tolerance=30)
        far = self.probe([(0, 20)])[0]
        self.assert_ground([(0, 20)], lambda *_: far, "--terrain", "out.pack")

    def test_the_finer_source_wins_however_small_the_other(self):
        write_raster("fine.tif", lambda *_: 300, (0, 0, 10, 10), (200, 200))
        write_raster("coarse.tif", lambda *_: 500, (4, 4, 5, 5), (4, 4))
        self.check("fine.tif", [(4.5, 4.5)], "coarse.tif", expected=lambda *_: 300)

    def test_imagery_hides_the_built_in_albedo(self):
        write_raster("grey.png", lambda *_: 77, GLOBE, (64, 32), kind="B", georeferenced=False)
        self.tool("import", "--albedo", "grey.png", "--bounds", "-180,-90,180,90")
        subprocess.run([TOOL.removesuffix("-terrain"), "render", "-o", "view.png", "--at", "20,-20", "--alt", "50000", "--pitch",
                        "-90", "--shading", "albedo", "--detail", "off", "--size", "64x64"], check=True)
        band = json.loads(gdal("gdalinfo", "-json", "-mm", "view.png"))["bands"][1]
        self.assertEqual((band["computedMin"], band["computedMax"]), (77, 77))

    def test_pictures(self):
        bounds, options = (-0.1, -0.1, 0.1, 0.1), ["--bounds", "-0.1,-0.1,0.1,0.1", "--offset", -100]
        line = [(0.01, i / 2000) for i in range(-180, 180)]
        write_raster("fine.png", lambda lat, lon: 30000 + lon * 1000, bounds, (201, 50), kind="H", georeferenced=False)
        self.refused("--bounds", "import", "fine.png")
        self.refused("--scale", "import", "fine.png", *options[:2])
        self.check("fine.png", line, *options, "--scale", 0.01, expected=lambda lat, lon: 200 + lon * 10, tolerance=0.009)
        write_raster("coarse.png", lambda lat, lon: 100 + lon * 70, bounds, (200, 200), kind="B", georeferenced=False)
        self.tool("import", "coarse.png", *options, "--scale", 10)
        heights = self.probe(line)
        for before, after in zip(heights, heights[4:]):
            self.assertAlmostEqual(after - before, 1.4, delta=0.7)  # steps would give 0 or up to 10

    def test_unstated_units(self):
        self.tool("export", "-o", "moon.tif", "--bounds", "10,20,30,35")
        gdal("gdal_translate", "-of", "ENVI", "moon.tif", "moon.raw")
        metres = array.array("f", pathlib.Path("moon.raw").read_bytes())
        size = json.loads(gdal("gdalinfo", "-json", "moon.tif"))["size"]
        for meaning, convert in (("heights in kilometres", lambda h: h / 1000),
                                 ("radii in kilometres", lambda h: (h + RADIUS) / 1000)):
            values = iter(metres)
            write_raster("plain.tif", lambda *_: convert(next(values)), REGION, size)
            self.assertIn(meaning, self.tool("import", "plain.tif", "--force").stdout)
        write_raster("wall.tif", lambda lat, lon: 9 * (0.02 < lat < 0.03), (0, 0, 0.1, 0.1), (40, 40))
        self.assertIn("heights in metres", self.tool("import", "wall.tif").stdout)
        write_raster("either.tif", lambda *place: 5 + hills(*place) / 1000, REGION, (40, 30))
        self.refused("--scale 1 for metres or --scale 1000 for kilometres", "import", "either.tif")


class Refusals(ToolCase):
    def tearDown(self):
        self.assertEqual(self.tool("info", "--json").stdout, "")

    def test_impossible_rasters(self):
        write_raster("high.tif", lambda *place: 100 * hills(*place), REGION, (20, 15))
        self.refused("impossible on moon", "import", "high.tif")
        write_raster("earth.tif", hills, REGION, (20, 15), crs="EPSG:4326")
        self.refused("another body", "import", "earth.tif")
        write_raster("empty.tif", lambda *_: math.nan, REGION, (20, 15))
        self.refused("empty.tif: it holds no data", "import", "empty.tif")
        pathlib.Path("huge.vrt").write_text('<VRTDataset rasterXSize="2000000000" rasterYSize="1000000000">'
                                            '<VRTRasterBand dataType="Int16" band="1"/></VRTDataset>')
        self.refused("too large", "import", "huge.vrt")

    def test_damaged_files(self):
        label, image = lola_files("A", REGION, 4)
        pathlib.Path("A.IMG").write_bytes(image[:-500])
        self.refused("label is missing", "import", "A.IMG")
        pathlib.Path("A.LBL").write_bytes(label)
        self.refused("truncated", "import", "A.IMG")
        os.remove("A.IMG")
        self.refused("image is missing", "import", "A.LBL")
        write_raster("b.tif", hills, REGION, (80, 60))
        self.refused("overwrite its own source", "import", "b.tif", "-o", "b.tif", "--force")
        os.truncate("b.tif", 9000)
        self.refused("truncated", "import", "b.tif")
        self.refused("no such file", "import", "c.tif")


@unittest.skipUnless(REAL_DATA.is_dir() and "MOONHAUL_SANITIZED" not in os.environ, "needs real files and time")
class RealFiles(ToolCase):
    def test_heights_agree_with_gdal(self):
        for name, size, to_metres, rms in (("lola/LDEM_4.LBL", (1440, 720), lambda v: v / 2, 100),
                                           ("isis/ldem_4_reduced.cub", (480, 240), lambda v: v / 2, 40),
                                           ("gld100/gld100_256ppd_apollo17.tif", (1000, 1000), float, 1),
                                           ("polar/Shoemaker_final_adj_5mpp_surf_1k.tif", (256, 256), float, 0.03)):
            with self.subTest(name):
                chance = random.Random(2)
                pixels = [(chance.randrange(2, size[0] - 2), chance.randrange(2, size[1] - 2)) for _ in range(500)]
                values = gdal("gdallocationinfo", "-valonly", REAL_DATA / name,
                              stdin="".join(f"{x} {y}\n" for x, y in pixels)).split()
                self.tool("import", REAL_DATA / name, "-o", "real.pack", "--force")
                places = places_of_pixels(REAL_DATA / name, [(x + 0.5, y + 0.5) for x, y in pixels])
                errors = [h - to_metres(float(v)) for h, v in zip(self.probe(places, "--terrain", "real.pack"), values)]
                self.assertLess(math.hypot(*errors) / math.sqrt(len(errors)), rms)

    def test_the_built_in_heights_agree_with_gld100(self):
        path, chance = REAL_DATA / "gld100/gld100_global_16ppd.tif", random.Random(3)
        pixels = sorted((chance.randrange(480, 2400), chance.randrange(5760)) for _ in range(20000))  # 60 N to 60 S
        values = gdal("gdallocationinfo", "-valonly", path, stdin="".join(f"{x} {y}\n" for y, x in pixels)).split()
        heights = self.probe([(90 - (y + 0.5) / 16, (x + 0.5) / 16) for y, x in pixels], "--detail", "off")
        rms = math.hypot(*(h - float(v) for h, v in zip(heights, values, strict=True))) / math.sqrt(len(pixels))
        print(f"{rms:.0f} m RMS")
        self.assertLess(rms, 175)


unittest.main()
