"""`render --look-at` and `--path`, checked by geometry that is worked out here."""

import array
import csv
import json
import math
import os
import pathlib
import struct
import subprocess
import sys
import tempfile
import unittest

MOONHAUL = str(pathlib.Path(sys.argv.pop(1)).resolve() / "moonhaul")
RADIUS = 1737400
SMALL = "--size", "96x64", "--detail", "off"
SUN = "--sun", "0,80"
APOLLO_17 = 20.1911, 30.7723
POSES = "lat,lon,alt_m,heading,pitch,roll\n20,30.5,4000,40,-35,0\n20.1,30.6,3500.5,75,-50,20\n"


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def local_axes(lat, lon):
    """East, north and up."""
    lat, lon = math.radians(lat), math.radians(lon)
    return ((-math.sin(lon), math.cos(lon), 0),
            (-math.sin(lat) * math.cos(lon), -math.sin(lat) * math.sin(lon), math.cos(lat)),
            (math.cos(lat) * math.cos(lon), math.cos(lat) * math.sin(lon), math.sin(lat)))


def point(lat, lon, height):
    return [(RADIUS + height) * part for part in local_axes(lat, lon)[2]]


def rotation(pose):
    return [[pose[f"r{row}{column}"] for column in "123"] for row in "123"]


def project(pose, position):
    """The pixel, and the distance."""
    sight = [part - pose[axis] for part, axis in zip(position, "xyz")]
    x, y, z = (dot(row, sight) for row in rotation(pose))
    return pose["fx"] * x / z + pose["cx"], pose["fy"] * y / z + pose["cy"], math.copysign(math.hypot(*sight), z)


def depth_at(path, x, y):
    _, size, _, data = pathlib.Path(path).read_bytes().split(b"\n", 3)
    (width, height), values = map(int, size.split()), array.array("f", data)
    return sum(values[(height - 1 - row) * width + column] * (1 - abs(x - column)) * (1 - abs(y - row))
               for row in (int(y), int(y) + 1) for column in (int(x), int(x) + 1))


def read(path):
    return pathlib.Path(path).read_bytes()


class Cameras(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        os.environ.update(XDG_DATA_HOME=f"{folder.name}/data", XDG_CONFIG_HOME=f"{folder.name}/config")

    def moonhaul(self, *arguments, status=0, stdin=""):
        done = subprocess.run([MOONHAUL, *map(str, arguments)], input=stdin.encode(), capture_output=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def path(self, text, *options, status=0, view=SMALL):
        pathlib.Path("path.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        done = self.moonhaul("render", "--path", "path.csv", "-o", "out", *view, *options, status=status)
        if status:
            return done.stderr.decode()
        return [{name: float(value) for name, value in row.items() if value and name != "image"}
                for row in csv.DictReader(read("out/poses.csv").decode().splitlines())]

    def ground(self, places):
        """From the physics' ground, by way of cameras that stand on it."""
        poses = self.path("lat,lon,agl\n" + "".join(f"{lat},{lon},10000\n" for lat, lon in places),
                          view=("--size", "1x1", "--detail", "off"))
        return [point(*place, pose["alt_m"] - 10000) for place, pose in zip(places, poses)]

    def test_known_points_project_onto_their_depth(self):
        places = [(20.15 + 0.05 * north, 30.65 + 0.05 * east) for north in range(-2, 3) for east in range(-2, 3)]
        points = self.ground(places)
        for number, pose in enumerate(self.path(POSES, "--fov", 70, view=("--size", "240x160", "--detail", "off"))):
            self.assertAlmostEqual(pose["fx"], 120 / math.tan(math.radians(35)), 4)
            seen = [(x, y, far) for x, y, far in (project(pose, each) for each in points)
                    if far > 0 and 0 < x < 239 and 0 < y < 159]
            self.assertGreater(len(seen), 8)
            misses = [depth_at(f"out/depth-{number:06}.pfm", x, y) / far - 1 for x, y, far in seen]
            # Half a pixel up or down would make it 0.002 or more.
            self.assertLess(abs(sum(misses) / len(misses)), 0.0007)
            self.assertLess(max(map(abs, misses)), 0.004)

    def test_the_pose_is_the_rows(self):
        pose = self.path(POSES)[1]
        self.assertLess(math.dist([pose[axis] for axis in "xyz"], point(20.1, 30.6, 3500.5)), 0.001)
        right, _, forward = ([dot(row, axis) for axis in local_axes(20.1, 30.6)] for row in rotation(pose))
        self.assertAlmostEqual(math.degrees(math.atan2(forward[0], forward[1])), 75, 6)
        self.assertAlmostEqual(math.degrees(math.asin(forward[2])), -50, 6)
        self.assertAlmostEqual(right[2], -math.sin(math.radians(20)) * math.cos(math.radians(50)), 6)

    def test_a_frame_is_the_picture_that_render_gives(self):
        for options in (), ("--exposure", 1), ("--linear", "--exposure", -1):
            self.path(POSES, *SUN, *options)
            self.moonhaul("render", "-o", "one.png", "--depth", "one.pfm", "--at", "20.1,30.6", "--alt", 3500.5, "--heading", 75,
                          "--pitch", -50, "--roll", 20, *SMALL, *SUN, *options)
            self.assertEqual(read("out/frame-000001.png"), read("one.png"))
            self.assertEqual(read("out/depth-000001.pfm"), read("one.pfm"))
        self.assertEqual(struct.unpack(">IIB", read("one.png")[16:25]), (96, 64, 16))

    def test_paths_as_people_save_them(self):
        expected = self.path(POSES)
        for text in ("\ufeffMy flight\r\n\r\nName;Roll (°);Lat;Long;Altitude [m];Yaw;PITCH\r\n"
                     '"a;\r\nb";0;20N;30,5;4000 m;40°;\u221235\r\n;;;;;;\r\nc;20;20,1;30,6;"3500,5";75;-50',
                     "# lat lon alt heading pitch roll\n2.0e+01 3.05e+01 4e3 40 -35 0\n20.1  30.6 3500.5 75 -50 20 # near\n",
                     POSES.replace(",", "\t").replace("\n", "\r"), POSES + POSES.splitlines()[0], read("out/poses.csv")):
            for pose, other in zip(self.path(text), expected, strict=True):
                for name in ("x", "y", "z", "r11", "r23", "r32", "fx"):
                    self.assertAlmostEqual(pose[name], other[name], 6)

    def test_options_fill_in_columns_or_turn_the_camera(self):
        pose, = self.path("lat,lon,heading\n0,0,90\n", "--pitch", -30, "--alt", 5000)
        self.assertEqual((pose["heading"], pose["pitch"], pose["alt_m"]), (90, -30, 5000))
        pose, = self.path("lat,lon,heading,pitch,roll\n0,0,0,0,30\n", "--pitch", -90)
        for part, expected in zip(rotation(pose)[2], (-math.sqrt(0.75), -0.5, 0)):
            self.assertAlmostEqual(part, expected)

    def test_each_row_may_have_its_own_light_and_lens(self):
        poses = self.path("lat,lon,fov,date\n0.674,23.473,30,1969-07-20 20:17\n20.191,30.772,90,1972-12-11 19:55\n")
        self.assertEqual(poses[1]["fx"], 48)
        for pose, elevation in zip(poses, (10.8, 13.0)):  # at the two landings
            sine = dot(local_axes(pose["lat"], pose["lon"])[2], local_axes(pose["sun_lat"], pose["sun_lon"])[2])
            self.assertAlmostEqual(math.degrees(math.asin(sine)), elevation, delta=0.5)

    def test_telemetry_is_a_path(self):
        done = self.moonhaul("sim", "--scenario", "apollo-11-final", "--detail", "off", "--telemetry", "t.csv",
                             stdin="hold forward\nhold slide left\nwait 1\nstatus\n")
        end, poses = json.loads(done.stdout), self.path(read("t.csv"), "--no-depth")
        self.assertEqual(sorted(os.listdir("out")), [*(f"frame-{i:06}.png" for i in range(len(poses))), "poses.csv"])
        self.assertGreater(min(abs(end["pitch"]), abs(end["roll"])), 1)
        for name in "t", "lat", "lon", "alt_m", "heading", "pitch", "roll":
            self.assertAlmostEqual(poses[-1][name], end[name], delta=0.011)

    def test_a_stream_has_the_frames_in_order(self):
        rows = POSES.splitlines(keepends=True)
        streams = [self.moonhaul("render", "--path", "-", "-o", "-", *SMALL, *SUN, stdin=text).stdout
                   for text in (rows[0] + rows[1], rows[0] + rows[2], POSES + rows[2] + rows[1])]
        self.assertRegex(streams[0], rb"(?s)\AP6\n96 64\n255\n.{18432}\Z")
        self.assertEqual(streams[2], streams[0] + streams[1] * 2 + streams[0])
        self.assertEqual(os.listdir("."), [])

    def test_it_looks_at_a_place(self):
        site, = self.ground([APOLLO_17])
        for pose in self.path(POSES + "20.1911,30.7723,900,10,10,10\n", "--look-at", "apollo17"):
            self.assertLess(math.dist(project(pose, site)[:2], (47.5, 31.5)), 0.01)
        self.moonhaul("render", "-o", "one.png", "--depth", "one.pfm", "--at", "20,30.5", "--alt", 4000, "--look-at", "Apollo 17",
                      "--fov", 10, *SMALL)
        self.assertAlmostEqual(depth_at("one.pfm", 47.5, 31.5), math.dist(site, point(20, 30.5, 4000)), delta=10)

    def test_it_looks_at_the_earth(self):
        # The crew of Apollo 11 saw it 59 degrees up, in the west.
        pose, = self.path("lat,lon,agl\n0.67416,23.47314,2\n", "--look-at", "Earth", "--date", "1969-07-20 20:17")
        self.assertAlmostEqual(pose["pitch"], 59, delta=1)
        self.assertAlmostEqual(pose["heading"] % 360, 270, delta=5)
        done = self.moonhaul("render", "-o", "x.png", "--at", "0,180", "--look-at", "earth", *SMALL)
        self.assertIn(b"earth is below the horizon", done.stderr)

    def test_wrong_paths_are_refused_before_any_frame(self):
        for text, message in [("", "path.csv: it holds no poses"), ("20,30.5,4000\n", "line 1: a header must name"),
                              (POSES + "20,30,high,0,0,0\n", "line 4: alt takes a number of metres, not 'high'"),
                              (POSES + "20,30,4000\n", "line 4: it has no heading"),
                              (POSES + "20,30,-9000,0,0,0\n", "line 4: the camera is under the ground"),
                              (POSES + "lon,lat\n1,2\n", "line 5: it lies under a second header"),
                              ('lat,lon,agl\n0,0,"1,500"\n', "ambiguous: the comma of '1,500'"),
                              ("lat,lon,alt_km\n0,0,3\n", "'alt_km' must be in metres"),
                              ("lat,lon,yaw,heading\n0,0,3,3\n", "mean the same"), ("lat,lon,fov\n0,0,0\n", "fov takes 2 to 160"),
                              ("lat,lon,sun_lat\n0,0,0\n", "go together"), (POSES.encode("utf-16"), "save the sheet as CSV UTF-8")]:
            self.assertIn(message, self.path(text, status=1))
        for options, message in [(("--agl", 5), "leave out --alt or --agl"), (("--at", "Tycho"), "leave out --at"),
                                 (("--depth", "d.pfm"), "leave out --depth"), (("-o", "film.mp4"), "pipe -o - to ffmpeg"),
                                 (("--look-at", "Tyhco"), "--look-at: no place is called"),
                                 (("--look-at", "Tycho", "--pitch", 3), "leave them out")]:
            self.assertIn(message, self.path(POSES, *options, status=2))
        self.assertEqual(os.listdir("."), ["path.csv"])
        self.path(POSES)
        self.moonhaul("render", "--path", "out/poses.csv", "-o", "out", status=2)


unittest.main()
