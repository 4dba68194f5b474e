"""Runs moonhaul-terrain as a user does, on rasters that the tests make."""

import array
import json
import math
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

TOOL = str(pathlib.Path(sys.argv.pop(1)).resolve() / "moonhaul-terrain")
HERE = pathlib.Path(__file__).resolve().parent
REAL_DATA = pathlib.Path(os.environ.get("MOONHAUL_TEST_DATA", HERE.parents[2] / "shared" / "data"))
RADIUS = 1737400
MOON = f"+proj=longlat +R={RADIUS}"
ENVI_TYPES = {"B": 1, "h": 2, "f": 4, "d": 5, "H": 12}


def hills(lat, lon, frequency=5):
    """Smooth everywhere, the poles included, and different in every direction."""
    lat, lon = math.radians(lat), math.radians(lon)
    x, y, z = math.cos(lat) * math.cos(lon), math.cos(lat) * math.sin(lon), math.sin(lat)
    return 900 * math.sin(frequency * x + 1) * math.cos(frequency * y + 2) + 500 * math.sin(frequency * z + y)


def pixel_centres(bounds, width, height):
    west, south, east, north = bounds
    return [(north - (y + 0.5) * (north - south) / height, west + (x + 0.5) * (east - west) / width)
            for y in range(height) for x in range(width)]


def gdal(program, *arguments, stdin=None):
    return subprocess.run([program, *map(str, arguments)], input=stdin, check=True, text=True,
                          capture_output=True, env={**os.environ, "GDAL_PAM_ENABLED": "NO"}).stdout


def write_raw(path, kind, width, height, values):
    """Pixels with an ENVI header and no georeferencing."""
    path = pathlib.Path(path)
    path.write_bytes(array.array(kind, values if kind in "fd" else map(round, values)).tobytes())
    path.with_suffix(".hdr").write_text(f"ENVI\nsamples = {width}\nlines = {height}\nbands = 1\n"
                                        f"data type = {ENVI_TYPES[kind]}\ninterleave = bsq\nbyte order = 0\n")


def write_raster(path, function, bounds, size, *options, kind="f", georeferenced=True, crs=MOON):
    write_raw("pixels.raw", kind, *size, (function(*place) for place in pixel_centres(bounds, *size)))
    place = ["-a_ullr", bounds[0], bounds[3], bounds[2], bounds[1]] if georeferenced else []
    place += ["-a_srs", crs] if georeferenced and crs else []
    gdal("gdal_translate", *place, *options, "pixels.raw", path)


def pds_label(image, size, image_keywords, map_keywords, target="MOON", radius_km=1737.4, attached=False):
    """`image` is a file's name, or for an attached label the image's first byte."""
    lines = ["PDS_VERSION_ID = PDS3", f"TARGET_NAME = {target}", "RECORD_TYPE = FIXED_LENGTH",
             f"RECORD_BYTES = {size[0] * image_keywords['SAMPLE_BITS'] // 8}",
             f"^IMAGE = {image} <BYTES>" if attached else f'^IMAGE = "{image}"',
             "OBJECT = IMAGE", f"LINES = {size[1]}", f"LINE_SAMPLES = {size[0]}",
             *(f"{key} = {value}" for key, value in image_keywords.items()), "END_OBJECT = IMAGE",
             "OBJECT = IMAGE_MAP_PROJECTION", *(f"{axis}_AXIS_RADIUS = {radius_km} <km>" for axis in "ABC"),
             *(f"{key} = {value}" for key, value in map_keywords.items()),
             "END_OBJECT = IMAGE_MAP_PROJECTION", "END", ""]
    return "\r\n".join(lines)


def cylindrical(bounds, per_degree, centre=180, radius_km=1737.4, shift=0):
    """LOLA's keywords. MOLA's offsets are larger by a `shift` of 1."""
    west, south, east, north = bounds
    return {"MAP_PROJECTION_TYPE": '"SIMPLE CYLINDRICAL"', "CENTER_LATITUDE": "0 <deg>",
            "CENTER_LONGITUDE": f"{centre} <deg>",
            "MAP_SCALE": f"{math.radians(radius_km) / per_degree:.5f} <km/pix>",
            "MAXIMUM_LATITUDE": f"{north} <deg>", "MINIMUM_LATITUDE": f"{south} <deg>",
            "WESTERNMOST_LONGITUDE": f"{west} <deg>", "EASTERNMOST_LONGITUDE": f"{east} <deg>",
            "LINE_PROJECTION_OFFSET": north * per_degree - 0.5 + shift,
            "SAMPLE_PROJECTION_OFFSET": (centre - west) * per_degree - 0.5 + shift}


LOLA = {"SAMPLE_TYPE": "LSB_INTEGER", "SAMPLE_BITS": 16, "UNIT": "METER", "SCALING_FACTOR": 0.5, "OFFSET": "1737400."}


def lola_files(name, bounds, per_degree, function=hills):
    """The label and the image of a LOLA product."""
    size = round((bounds[2] - bounds[0]) * per_degree), round((bounds[3] - bounds[1]) * per_degree)
    pixels = array.array("h", (round(2 * function(*place)) for place in pixel_centres(bounds, *size)))
    return pds_label(f"{name}.IMG", size, LOLA, cylindrical(bounds, per_degree)).encode(), pixels.tobytes()


class ToolCase(unittest.TestCase):
    """Each test has an empty working folder and an empty home."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, HERE)
        os.chdir(folder.name)
        os.environ.update(XDG_DATA_HOME=f"{folder.name}/data", XDG_CONFIG_HOME=f"{folder.name}/config")

    def tool(self, *arguments, status=0, stdin="", **options):
        done = subprocess.run([TOOL, *map(str, arguments)], input=stdin, text=True, capture_output=True,
                              check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refused(self, message, *arguments, status=1, **options):
        self.assertIn(message, self.tool(*arguments, status=status, **options).stderr)

    def probe(self, places, *options):
        lines = self.tool("probe", "--json", *options, stdin="".join(f"{lat},{lon}\n" for lat, lon in places))
        return [json.loads(line)["height_m"] for line in lines.stdout.splitlines()]

    def assert_ground(self, places, expected, *options, tolerance=0.5):
        heights = self.probe(places, *options)
        self.assertEqual(len(heights), len(places))
        for place, height in zip(places, heights):
            self.assertAlmostEqual(height, expected(*place), delta=tolerance, msg=place)
