"""Files that follow other conventions come back right, or are refused with the option that settles them."""

import gzip
import http.server
import json
import math
import os
import pathlib
import resource
import struct
import subprocess
import tarfile
import threading
import unittest
import zipfile

from harness import (MOON, RADIUS, TOOL, ToolCase, cylindrical, gdal, hills, lola_files, pds_label,
                     pixel_centres, write_raster, write_raw)

SITE, SIZE, PER_DEGREE = (30, 20, 34, 24), (64, 64), 16
BOUNDS = "--bounds=30,20,34,24"
PLACES = [(20.5, 30.5), (23.5, 30.7), (22, 32), (20.6, 33.4), (23.3, 33.5)]
METRES = {"SAMPLE_TYPE": "MSB_INTEGER", "SAMPLE_BITS": 16, "UNIT": "METER"}


def ground(lat, lon):
    """A shift of half a pixel changes it by about 10 m."""
    return hills(lat, lon, 40)


def pixels(code, function=ground, bounds=SITE, size=SIZE):
    """`code` is struct's, with its byte order."""
    values = [function(*place) for place in pixel_centres(bounds, *size)]
    return struct.pack(f"{code[0]}{len(values)}{code[1]}", *(values if code[1] in "fd" else map(round, values)))


def save(path, contents):
    path = pathlib.Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)


def compress(path):
    save(f"{path}.gz", gzip.compress(pathlib.Path(path).read_bytes()))
    os.remove(path)


def write_pds(name, data, keywords, image=None, size=SIZE, **options):
    save(f"{name}.img", data)
    save(f"{name}.lbl", pds_label(f"{os.path.basename(name)}.img", size, image or METRES, keywords, **options))


def write_netcdf(path, axes, variables):
    """The classic format. `axes` are (name, units, values); each variable is a function of one value from each."""
    def text(word):
        return struct.pack(">i", len(word)) + word.encode() + bytes(-len(word) % 4)

    entries = [(name, [i], units, values) for i, (name, units, values) in enumerate(axes)]
    entries += [(name, [0, 1], None, [function(a, b) for a in axes[0][2] for b in axes[1][2]])
                for name, function in variables.items()]
    header = b"CDF\1" + struct.pack(">3i", 0, 10, 2) + b"".join(text(a[0]) + struct.pack(">i", len(a[2])) for a in axes)
    header += bytes(8) + struct.pack(">2i", 11, len(entries))
    data, start = b"", 2048
    for name, dimensions, units, values in entries:
        header += text(name) + struct.pack(f">{1 + len(dimensions)}i", len(dimensions), *dimensions)
        header += struct.pack(">2i", 12, 1) + text("units") + struct.pack(">i", 2) + text(units) if units else bytes(8)
        header += struct.pack(">3i", 6, 8 * len(values), start + len(data))
        data += struct.pack(f">{len(values)}d", *values)
    save(path, header.ljust(start, b"\0") + data)


class ImportCase(ToolCase):
    def check(self, *arguments, places=PLACES, expected=ground, tolerance=1.5, **options):
        report = self.tool("import", *arguments, "-o", "out.pack", "--force", **options).stdout
        self.assert_ground(places, expected, "--terrain", "out.pack", tolerance=tolerance)
        return report

    def refuses(self, message, *arguments, **options):
        self.refused(message, "import", *arguments, "-o", "refused.pack", **options)
        self.assertFalse(os.path.exists("refused.pack"))

    def built_in(self, bounds=SITE, size=SIZE):
        """The built-in ground as a function of the pixels' centres, and some of those."""
        centres = pixel_centres(bounds, *size)
        heights = dict(zip(centres, self.probe(centres)))
        return lambda *place: heights[place], [centres[y * size[0] + x] for x, y in ((9, 9), (30, 50), (55, 20))]


class Labels(ImportCase):
    def test_offsets_of_either_sign_with_bounds_at_edges_or_centres(self):
        half = 0.5 / PER_DEGREE
        for centre in 0, 180:
            for inset in 0, half:
                for signs in (1, 1), (-1, 1), (-1, -1):
                    with self.subTest(centre=centre, inset=inset, signs=signs):
                        keywords = cylindrical(SITE, PER_DEGREE, centre)
                        keywords.update(WESTERNMOST_LONGITUDE=30 + inset, EASTERNMOST_LONGITUDE=34 - inset,
                                        MINIMUM_LATITUDE=20 + inset, MAXIMUM_LATITUDE=24 - inset)
                        keywords["SAMPLE_PROJECTION_OFFSET"] *= signs[0]
                        keywords["LINE_PROJECTION_OFFSET"] *= signs[1]
                        write_pds("a", pixels(">h"), keywords)
                        self.check("a.lbl")

    def test_bounds_alone(self):
        keywords = {key: value for key, value in cylindrical(SITE, PER_DEGREE).items()
                    if "OFFSET" not in key and key != "MAP_SCALE"}
        write_pds("a", pixels(">h"), {**keywords, "MAP_RESOLUTION": PER_DEGREE})
        self.check("a.lbl")

    def test_mola_tiles_with_a_rounded_scale_join_at_longitude_0(self):
        for per_degree, scale, stated in (16, 3.705, True), (32, 1.853, False), (128, 0.463, True):
            with self.subTest(per_degree):
                side = 64 / per_degree
                for name, west in ("east", 0), ("west", 360 - side):
                    bounds = (west, 40, west + side, 40 + side)
                    keywords = {**cylindrical(bounds, per_degree, shift=1), "MAP_SCALE": f"{scale} <KM/PIXEL>"}
                    keywords.update({"MAP_RESOLUTION": per_degree} if stated else {})
                    write_pds(f"mola/{name}", pixels(">h", bounds=bounds), keywords, target="MARS", radius_km=3396)
                report = self.check("mola", places=[(40 + side / 2, side * i / 4) for i in range(-3, 4)])
                self.assertIn("and 1 more: 128x64", report)

    def test_bounds_counted_from_the_centre_as_in_sldem(self):
        write_pds("a", pixels(">h"), {**cylindrical(SITE, PER_DEGREE), "WESTERNMOST_LONGITUDE": -150,
                                      "EASTERNMOST_LONGITUDE": -146})
        self.check("a.lbl")

    def test_a_label_that_contradicts_itself(self):
        for west, east in (31, 35), (70, 75):
            write_pds("a", pixels(">h"), {**cylindrical(SITE, PER_DEGREE), "WESTERNMOST_LONGITUDE": west,
                                          "EASTERNMOST_LONGITUDE": east})
            self.refuses("different places", "a.lbl")
        self.check("a.lbl", BOUNDS)
        write_pds("a", pixels(">h"), {**cylindrical(SITE, PER_DEGREE), "MAP_PROJECTION_ROTATION": 90})
        self.refuses("different places", "a.lbl")

    def test_planetographic_latitudes(self):
        write_pds("a", pixels(">h"), {**cylindrical(SITE, PER_DEGREE), "COORDINATE_SYSTEM_NAME": "PLANETOGRAPHIC"})
        self.check("a.lbl")
        save("a.lbl", pathlib.Path("a.lbl").read_bytes().replace(b"C_AXIS_RADIUS = 1737.4", b"C_AXIS_RADIUS = 1736"))
        self.refuses("planetographic", "a.lbl")

    def test_west_positive_labels(self):
        keywords = {**cylindrical(SITE, PER_DEGREE, centre=20), "POSITIVE_LONGITUDE_DIRECTION": '"WEST"',
                    "CENTER_LONGITUDE": 340}
        for west, east in (330, 326), (326, 330), ("'N/A'", "'N/A'"):
            with self.subTest(west):
                write_pds("a", pixels(">h"), {**keywords, "WESTERNMOST_LONGITUDE": west, "EASTERNMOST_LONGITUDE": east})
                self.check("a.lbl")

    def test_west_positive_cubes(self):
        write_raster("a.tif", ground, (28, 18, 36, 26), (128, 128))
        for projection in "eqc", "sinu", "stere +lat_0=90":
            with self.subTest(projection):
                gdal("gdalwarp", "-overwrite", "-r", "cubic", "-t_srs", f"+proj={projection} +lon_0=25 +R={RADIUS}",
                     "a.tif", "b.tif")
                gdal("gdal_translate", "-of", "ISIS3", "b.tif", "a.cub")
                cube = pathlib.Path("a.cub").read_bytes().replace(b"PositiveEast", b"PositiveWest")
                self.assertIn(b"= 25.0", cube)
                save("a.cub", cube.replace(b"= 25.0", b"= 335.", 1))
                self.check("a.cub", "--scale=1")

    def test_polar_labels_with_offsets_of_either_sign(self):
        def place(x, y):
            return -90 + 2 * math.degrees(math.atan(math.hypot(x, y) / 2 / RADIUS)), math.degrees(math.atan2(x, y))

        left, top = 100000, -50000
        data = pixels(">h", lambda y, x: ground(*place(x, y)), (left, top - 64000, left + 64000, top))
        lats, lons = zip(*(place(left + x, top - y) for x in (0, 64000) for y in (0, 64000)))
        for sample_sign, line_sign in (1, 1), (-1, 1), (-1, -1):
            write_pds("a", data, {
                "MAP_PROJECTION_TYPE": '"POLAR STEREOGRAPHIC"', "CENTER_LATITUDE": -90, "CENTER_LONGITUDE": 0,
                "MAP_SCALE": "1000 <m/pix>", "SAMPLE_PROJECTION_OFFSET": sample_sign * -100.5,
                                  "LINE_PROJECTION_OFFSET": line_sign * -50.5,
                "MINIMUM_LATITUDE": min(lats), "MAXIMUM_LATITUDE": max(lats),
                "WESTERNMOST_LONGITUDE": min(lons), "EASTERNMOST_LONGITUDE": max(lons)})
            self.check("a.lbl", places=[place(110000, -60000), place(150000, -100000)])

    def test_sample_types(self):
        for name, code, scale, offset in (
                ("MSB_INTEGER", ">i", 0.001, 0), ("LSB_INTEGER", "<i", 0.01, RADIUS),
                                          ("LSB_UNSIGNED_INTEGER", "<I", 0.01, -5000),
                ("PC_UNSIGNED_INTEGER", "<H", 0.1, -2000), ("UNSIGNED_INTEGER", ">H", 0.1, -2000),
                                          ("UNSIGNED_INTEGER", "<H", 0.1, -2000),
                ("IEEE_REAL", ">d", 1, 0), ("MSB_INTEGER", ">b", 12, 500)):
            with self.subTest(name=name, code=code):
                image = {"SAMPLE_TYPE": name, "SAMPLE_BITS": 8 * struct.calcsize(code), "UNIT": "METER",
                         "SCALING_FACTOR": scale, "OFFSET": offset}
                write_pds("a", pixels(code, lambda *at: (ground(*at) - math.fmod(offset, RADIUS)) / scale),
                          cylindrical(SITE, PER_DEGREE), image)
                self.check("a.lbl", tolerance=max(1.5, scale))

    def test_keywords_that_mark_gaps(self):
        for keyword, value, stored in (("DUMMY", -9999, -9999), ("MISSING_CONSTANT", "16#D8F1#", -9999),
                                       ("INVALID_CONSTANT", 9000, 9000),
                                       ("NULL", '"-9000"', -9000), ("VALID_MINIMUM", -8000, -9001)):
            with self.subTest(keyword):
                write_pds("a", pixels(">h", lambda lat, lon: stored if lat > 23 else 16), cylindrical(SITE, PER_DEGREE),
                          {**METRES, keyword: value})
                self.assertIn("from 16.0 to 16.0 m", self.tool("import", "a.lbl", "--force").stdout)

    def test_two_labels_of_one_image(self):
        write_pds("both/a", pixels(">h"), cylindrical(SITE, PER_DEGREE))
        gdal("gdal_translate", "-of", "PDS4", "-co", "CREATE_LABEL_ONLY=YES", "both/a.lbl", "both/a.xml")
        self.assertIn("a.lbl: 64x64", self.check("both"))


class Grids(ImportCase):
    def test_crs_supplies_or_overrides(self):
        write_raster("world.tif", ground, SITE, SIZE, "-co", "PROFILE=BASELINE", "-co", "TFW=YES", crs=None)
        write_raster("ascii.asc", ground, SITE, SIZE, crs=None)
        write_raster("earth.tif", ground, SITE, SIZE, crs="EPSG:4326")
        for source, crs in ("world.tif", "moon"), ("ascii.asc", "Moon"), ("earth.tif", MOON):
            self.refuses("--crs", source)
            self.check(source, "--crs", crs)
        self.assertIn("mars", self.check("earth.tif", "--crs", "mars"))
        self.refuses("neither a body nor", "earth.tif", "--crs", "mon", status=2)

    def test_hgt(self):
        save("N20E030.hgt", pixels(">h", lambda lat, lon: 1000 * (lat - 20) + 3000 * (lon - 30),
                                   (30 - 1 / 2400, 20 - 1 / 2400, 31 + 1 / 2400, 21 + 1 / 2400), (1201, 1201)))
        self.refuses("--crs", "N20E030.hgt")
        self.check("N20E030.hgt", "--crs=moon", places=[(20.25, 30.5)], expected=lambda *_: 1750)

    def test_bounds_in_a_projected_crs(self):
        write_raster("a.tif", lambda y, x: x / 100, (-20000, -20000, 20000, 20000), SIZE, georeferenced=False)
        options = "a.tif", "--scale=1", f"--crs=+proj=stere +lat_0=-90 +R={RADIUS}"
        self.check(*options, "--bounds=-20000,-20000,20000,20000", places=[(-89.5, 90)],
                   expected=lambda *_: math.radians(0.5) * RADIUS / 100)
        self.refuses("in the map's units", *options, "--bounds=-180,-90,180,-89", status=2)

    def test_bounds_keep_the_way_that_the_grid_runs(self):
        for bounds in (30, 24, 34, 20), (34, 20, 30, 24), (34, 24, 30, 20):
            with self.subTest(bounds):
                write_raster("a.tif", ground, bounds, SIZE, crs=None)
                self.check("a.tif", BOUNDS)
                self.check("a.tif", "--crs=moon")

    def test_a_rotated_grid(self):
        write_raw("a.raw", "f", 64, 64, (ground(20 + (i % 64 + 0.5) / 16,
                                            30 + (i // 64 + 0.5) / 16) for i in range(4096)))
        gdal("gdal_translate", "a.raw", "a.tif")
        save("a.tfw", "0\n0.0625\n0.0625\n0\n30.03125\n20.03125\n")
        self.check("a.tif", "--crs=moon")
        self.refuses("rotated", "a.tif", BOUNDS)

    def test_longitudes_that_grow_to_the_west(self):
        write_raster("a.vrt", lambda lat, lon: ground(lat, -lon), (330, 20, 326, 24), SIZE, crs=None)
        self.check("a.vrt", "--crs", f'GEOGCRS["Moon",DATUM["Moon",ELLIPSOID["Moon",{RADIUS},0]],CS[ellipsoidal,2],'
                   'AXIS["latitude",north],AXIS["longitude",west],ANGLEUNIT["degree",0.0174532925199433]]')

    def test_netcdf(self):
        lat = "lat", "degrees_north", [20 + i / 16 for i in range(65)]
        lon = "lon", "degrees_east", [30 + i / 16 for i in range(65)]
        write_netcdf("up.grd", [lat, lon], {"z": ground})
        write_netcdf("down.nc", [(*lat[:2], lat[2][::-1]), lon], {"error": lambda *_: 3, "elevation": ground})
        write_netcdf("turned.nc", [lon, lat], {"z": lambda x, y: ground(y, x)})
        write_netcdf("two.nc", [lat, lon], {"a": lambda *_: 3, "b": ground})
        write_netcdf("plain.grd", [("y", None, lat[2]), ("x", None, lon[2])], {"z": ground})
        for source in "up.grd", "down.nc", "turned.nc":
            with self.subTest(source):
                self.check(source)
        self.refuses("(a, b); choose one with --band", "two.nc")
        self.check("two.nc", "--band=b")
        self.refuses("--crs", "plain.grd")
        self.check("plain.grd", "--crs=moon")
        for source in "up.grd", "down.nc":
            compress(source)
            self.check(f"{source}.gz")

    def test_bare_pixels(self):
        for name, code, scale, offset in (("a.r16", "<H", 0.05, -1500), ("a.raw", ">H", 0.05, -1500),
                                          ("a.r32", "<f", 1, 0), ("a.raw", "<f", 1, 0),
                                          ("a.RAW", ">f", 1, 0), ("a.raw", "<h", 0.1, 0), ("a.raw", "<B", 12, -1500)):
            with self.subTest(name=name, code=code):
                save(name, pixels(code, lambda *place: (ground(*place) - offset) / scale))
                self.check(name, BOUNDS, "--scale", scale, "--offset", offset, tolerance=max(1.5, scale))
        self.refuses("--scale", "a.r16", BOUNDS)
        save("wide.bin", pixels(">h", size=(90, 50)))
        self.check("wide.bin", BOUNDS, "--size=90x50", "--scale=1")
        self.check("wide.bin", BOUNDS, "--size=90x50", "--type=int16be")
        os.rename("wide.bin", "wide.raw")
        self.refuses("--size", "wide.raw", BOUNDS)
        save("noise.r16", pixels("<H", lambda lat, lon: hash((lat, lon)) % 65536))
        self.refuses("no reading of it looks like ground", "noise.r16", BOUNDS, "--scale=0.01")


class Values(ImportCase):
    def test_masks(self):
        write_raster("holed.tif", lambda lat, lon: -9000 if lat > 23 else 40, SITE, SIZE, "-a_nodata", -9000)
        gdal("gdalwarp", "-dstalpha", "-dstnodata", "None", "holed.tif", "float.tif")
        gdal("gdal_translate", "-a_nodata", -1, "float.tif", "both.tif")
        gdal("gdal_translate", "-ot", "Int16", "float.tif", "signed.tif")
        gdal("gdal_translate", "-mask", "mask,1", "-a_nodata", "none", "holed.tif", "masked.tif")
        for source in "float.tif", "both.tif", "signed.tif", "masked.tif":
            self.assertIn("from 40.0 to 40.0 m", self.tool("import", source, "--scale=1").stdout, source)

    def test_bands(self):
        moon, places = self.built_in()
        write_raster("heights.tif", moon, SITE, SIZE)
        write_raster("errors.tif", lambda *_: 3, SITE, SIZE)
        gdal("gdalbuildvrt", "-separate", "first.vrt", "heights.tif", "errors.tif")
        gdal("gdalbuildvrt", "-separate", "second.vrt", "errors.tif", "heights.tif")
        self.assertIn("band 1 of 2", self.check("first.vrt", places=places, expected=moon, tolerance=5))
        self.refuses("band 2 looks more like heights", "second.vrt")
        self.check("second.vrt", "--band=2", places=places, expected=moon, tolerance=5)
        self.refuses("no band '3'", "second.vrt", "--band=3")

    def test_heights_packed_into_bytes(self):
        for shift in 16, 8, 0:
            write_raster(f"{shift}.tif", lambda *place: round(10 * ground(*place) + 1e5) >> shift & 255, SITE, SIZE,
                         kind="B")
        gdal("gdalbuildvrt", "-separate", "three.vrt", "16.tif", "8.tif", "0.tif")
        gdal("gdalbuildvrt", "-separate", "two.vrt", "8.tif", "0.tif")
        self.refuses("packed into RGB", "three.vrt", "--scale=0.1")
        self.refuses("two bands of bytes", "two.vrt", "--scale=0.1")

    def test_half_metres_without_a_label(self):
        moon, places = self.built_in()
        for name, options in (("a.tif", []), ("a.jp2", ["-of", "JP2OpenJPEG", "-co", "REVERSIBLE=YES", "-co",
                                            "QUALITY=100"])):
            write_raster(name, lambda *place: 2 * moon(*place), SITE, SIZE, *options, kind="h")
            self.refuses("--scale 0.5", name)
            self.check(name, "--scale=0.5", places=places, expected=moon, tolerance=5)
            write_raster(name, moon, SITE, SIZE, *options, kind="h")
            self.check(name, places=places, expected=moon, tolerance=5)

    def test_other_units(self):
        write_pds("a", pixels(">h", lambda *place: ground(*place) / 0.3048), cylindrical(SITE, PER_DEGREE),
                  {**METRES, "UNIT": "FEET"})
        self.check("a.lbl")

    def test_another_datum(self):
        moon, places = self.built_in()
        for lower_m in 600, 0:
            write_raster("a.tif", lambda *place: moon(*place) - lower_m, SITE, SIZE, crs="+proj=longlat +R=1738000")
            self.assertIn("datum", self.check("a.tif", places=places, expected=moon, tolerance=5))
        write_raster("a.tif", lambda *place: ground(*place) + 3000, SITE, SIZE, crs="+proj=longlat +R=1738000")
        self.refuses("its datum is a sphere of 1738 km", "a.tif")
        self.check("a.tif", "--offset=-3000")
        write_raster("a.tif", lambda *place: ground(*place) + RADIUS, SITE, SIZE, kind="d",
                     crs="+proj=longlat +R=1738000")
        self.check("a.tif")

    def test_radii_of_mars(self):
        for radius in 3396000, 3377000:
            write_raster("a.tif", lambda *place: radius + ground(*place), SITE, SIZE, crs="+proj=longlat +R=3396190")
            self.refuses("datum", "a.tif")
            self.check("a.tif", "--offset", -radius)

    def test_two_layers_of_one_place(self):
        os.mkdir("site")
        write_raster("site/surf.tif", ground, SITE, SIZE)
        write_raster("site/copy.cub", ground, SITE, SIZE, "-of", "GTiff")
        self.check("site")
        write_raster("site/slope.tif", lambda lat, lon: lat, SITE, SIZE)
        self.refuses("slope.tif", "site")
        self.refuses("not both its heights", "site/surf.tif", "site/slope.tif")
        write_raster("site/slope.tif", lambda lat, lon: lat, SITE, (128, 128))
        self.refuses("not both its heights", "site")

    def test_the_distance_from_the_ground_beneath(self):
        moon, _ = self.built_in()
        write_raster("a.tif", lambda *place: moon(*place) - 120, SITE, SIZE)
        self.assertAlmostEqual(json.loads(self.tool("import", "a.tif", "--json").stdout)["offset_m"], -120, delta=3)
        self.assertRegex(self.tool("import", "a.tif", "--force").stdout,
                         r"lies 1[12]\d\.\d m below the built-in ground")


class Files(ImportCase):
    def test_archives(self):
        label, image = lola_files("LDEM", SITE, PER_DEGREE, ground)
        save("set/data/Ldem.img", image)
        save("set/data/ldem.lbl", label)
        save("set/readme.txt", "heights")
        write_raster("set/browse.png", lambda *_: 9, SITE, SIZE, kind="B", georeferenced=False)
        for name, mode in ("a.tar", "w"), ("a.tar.gz", "w:gz"), ("A.TGZ", "w:gz"):
            with tarfile.open(name, mode) as archive:
                archive.add("set", "./set")
        with zipfile.ZipFile("a {b}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name in "set/data/Ldem.img", "set/data/ldem.lbl":
                archive.write(name)
            archive.writestr("__MACOSX/set/data/._ldem.lbl", "resource fork")
        with zipfile.ZipFile("nested.zip", "w") as archive:
            archive.write("a.tar.gz")
        for source in ("a.tar", "a.tar.gz", "A.TGZ", "a {b}.zip", "a {b}.zip/set/data/LDEM.IMG", "a.tar/set/",
                       "nested.zip", os.path.abspath("a.tar.gz")):
            with self.subTest(source):
                self.check(source)
        self.assertEqual(json.loads(self.tool("import", "a.tar.gz", "--json").stdout)["name"], "a")
        self.refused("overwrite its own source", "import", "a.tar/set", "-o", "a.tar", "--force")
        os.truncate("a {b}.zip", os.path.getsize("a {b}.zip") // 2)
        self.refuses("damaged", "a {b}.zip")

    def test_gzip_files_keep_the_files_beside_them(self):
        write_pds("a", pixels(">h"), cylindrical(SITE, PER_DEGREE))
        os.mkdir("tiles")
        for name, bounds in ("west", (30, 20, 32, 24)), ("east", (32, 20, 34, 24)):
            write_raster(f"tiles/{name}.tif", ground, bounds, (32, 64), "-co", "PROFILE=BASELINE", "-co", "TFW=YES",
                         crs=None)
        save("b.r32", pixels("<f"))
        for name in "a.img", "tiles/west.tif", "b.r32":
            compress(name)
        for arguments in ["a.img.gz"], ["a.lbl"], ["tiles", "--crs=moon"], ["b.r32.gz", BOUNDS]:
            self.check(*arguments)
        self.assertEqual(sorted(os.listdir("tiles")), ["east.tfw", "east.tif", "west.tfw", "west.tif.gz"])
        self.refused("overwrite its own source", "import", "a.lbl", "-o", "a.img.gz", "--force")
        os.truncate("a.img.gz", os.path.getsize("a.img.gz") // 2)
        self.refuses("truncated", "a.img.gz")

    def test_one_wrong_bit_in_a_compressed_file(self):
        write_raster("a.tif", ground, SITE, (256, 256))
        save("a.tif.gz", gzip.compress(pathlib.Path("a.tif").read_bytes(), 0))
        with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=0) as archive:
            archive.write("a.tif")
        with tarfile.open("a.tgz", "w:gz", compresslevel=0) as archive:
            archive.add("a.tif")
        for name in "a.tif.gz", "a.zip", "a.tgz":
            self.check(name)
            data = bytearray(pathlib.Path(name).read_bytes())
            data[data.index(pixels("<f", size=(256, 256))[100000:100016])] ^= 1
            save(name, data)
            self.refuses("damaged", name)

    def test_more_tiles_than_may_be_open(self):
        for i in range(400):
            west, south = 30 + i % 20 / 5, 20 + i // 20 / 5
            save(f"tiles/{i}.asc", f"ncols 4\nnrows 4\nxllcorner {west}\nyllcorner {south}\ncellsize 0.05\n" + " ".join(
                f"{ground(*place):.2f}" for place in pixel_centres((west, south, west + 0.2, south + 0.2), 4, 4)))
        report = self.check("tiles", "--crs=moon", "--scale=1",
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
        self.assertIn("and 399 more: 80x80", report)

    def test_no_output_replaces_an_input(self):
        write_raster("a.tif", ground, SITE, SIZE)
        gdal("gdalbuildvrt", "inner.vrt", "a.tif")
        gdal("gdalbuildvrt", "outer.vrt", "inner.vrt")
        self.refused("overwrite its own source", "import", "outer.vrt", "-o", "a.tif", "--force")
        self.check("outer.vrt")
        self.tool("info", "out.pack", "--preview", "out.pack", status=2)
        self.tool("info", "out.pack", "--verify")

    def test_names_that_are_not_utf_8_give_valid_json(self):
        write_raster("a.tif", ground, SITE, SIZE)
        os.rename(b"a.tif", b"cr\xe8te \xc3\xa9\xed\xa0\x80.tif")
        for arguments in [b"import", b"cr\xe8te \xc3\xa9\xed\xa0\x80.tif"], [b"info"]:
            output = subprocess.run([TOOL, *arguments, "--json"], capture_output=True, check=True).stdout
            self.assertEqual(json.loads(output.decode())["name"], "cr\xe8te \xe9\xed\xa0\x80")

    def test_nothing_reaches_the_network(self):
        connections = []

        class Server(http.server.HTTPServer):
            def verify_request(self, request, client_address):
                connections.append(client_address)
                return False

        server = Server(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}/a.tif"
        for name in (url, f"/vsicurl/{url}", f"/vsicurl_streaming/{url}", f"/vsicurl?url={url.replace(':', '%3A')}",
                     f"/vsizip//vsicurl/{url}.zip/a.tif", f'NETCDF:"{url}":z', f"WMS:{url}"):
            self.refuses("no such file", name)
            save("a.vrt", '<VRTDataset rasterXSize="9" rasterYSize="9"><VRTRasterBand dataType="Int16"><SimpleSource>'
                 f"<SourceFilename>{name}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>")
            self.refuses("a.vrt", "a.vrt", BOUNDS)
        save("wms.xml", f'<GDAL_WMS><Service name="TMS"><ServerUrl>{url}</ServerUrl></Service>'
             '<DataWindow><TileLevel>0</TileLevel></DataWindow></GDAL_WMS>')
        self.refuses("not a raster", "wms.xml", BOUNDS)
        for crs in url, f"/vsicurl/{url}":
            self.refuses("--crs", "a.vrt", "--crs", crs, status=2)
        self.assertEqual(connections, [])


unittest.main()
