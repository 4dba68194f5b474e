"""A model pilot who flies any job through a pair of pipes to `moonhaul sim`, knowing only what `status` says."""
import configparser
import json
import math
import subprocess
from pathlib import Path

RADIUS_M, GRAVITY = 1737400, 1.624
LET_GO_M = 150  # a landing is the pilot's if the autopilot lets go more than 100 m away
UNDERGROUND_LET_GO_M = 125  # by which it is past the last bend
FASTEST_WARP = 100
LONGEST_S = 900  # of flying by hand toward one goal


class Refused(Exception):
    """A command was refused. That ends `sim`, so the career has been opened again."""


class Lost(Exception):
    """The craft has crashed, or is getting nowhere."""


def clamp(value, low, high):
    return max(low, min(value, high))


def way(start, end):
    """The distance and bearing between two things that have a `lat` and a `lon`."""
    a, b, apart = math.radians(start["lat"]), math.radians(end["lat"]), math.radians(end["lon"] - start["lon"])
    east = math.cos(b) * math.sin(apart)
    north = math.cos(a) * math.sin(b) - math.sin(a) * math.cos(b) * math.cos(apart)
    up = math.sin(a) * math.sin(b) + math.cos(a) * math.cos(b) * math.cos(apart)
    return RADIUS_M * math.atan2(math.hypot(east, north), up), math.atan2(east, north)


def offset(place, bearing, distance_m):
    step = math.degrees(distance_m / RADIUS_M)
    return {"lat": place["lat"] + step * math.cos(bearing),
            "lon": place["lon"] + step * math.sin(bearing) / math.cos(math.radians(place["lat"]))}


def read_ini(path):
    ini = configparser.ConfigParser(strict=False, interpolation=None)
    ini.read(path, encoding="utf-8")
    return ini


class Pilot:
    """`aided` is a newcomer, who takes over from `autopilot cruise` and flies on hover and sink. Otherwise it leaves
    the autopilot on for as long as that costs nothing, and lands on the throttle."""

    def __init__(self, program, env, career, seed=0, aided=False):
        self.command = [program, "sim", "--career", career, "--seed", str(seed)]
        self.env, self.aided = env, aided
        self.data = Path(program).parent / "share/moonhaul"
        listed = subprocess.run([program, "places", "--json"], env=env, capture_output=True, check=True).stdout
        self.places = {place["name"]: place for place in map(json.loads, listed.splitlines())}
        self.engines = {path.stem: read_ini(path)["engines"] for path in (self.data / "craft").glob("*.ini")}
        self.real_s = 0  # the player's time
        self.feared = set()  # places where it has come to grief, and now lets the autopilot find the way in
        self.failure = None  # that it is allowing for
        self.trim = 1  # what the engine gives, as a share of its rating
        self.ground_m_s = 0  # how fast the ground beneath is rising
        self.open()

    def open(self):
        self.sim = subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                    stderr=subprocess.PIPE, env=self.env, text=True)
        self.do("")

    def close(self):
        return self.sim.communicate()[1]

    def do(self, commands):
        print(commands.replace(";", "\n"), "status", sep="\n", file=self.sim.stdin, flush=True)
        line = self.sim.stdout.readline()
        if not line:
            reason = self.close()
            if not commands:
                raise RuntimeError(reason)
            self.open()
            raise Refused(reason)
        self.now = json.loads(line)

    @property
    def sortie(self):
        return self.now["sortie"] or {"stage": "none", "kind": None}

    @property
    def laden(self):
        return self.now.get("load", {}).get("hooked", False)

    @property
    def drift(self):
        return math.hypot(self.now["v_north"], self.now["v_east"])

    @property
    def lag_s(self):
        return self.engines[self.now["craft"].lower()].getfloat("lag_s", 0)

    def range_to(self, place):
        return way(self.now, place)[0]

    def ride(self, command, goal, within_m):
        """Under the autopilot and as much warp as the game allows, until it is done or the goal is so near."""
        self.do(f"release all; throttle 0; aim off; {command}")
        while self.now["autopilot"] != "off":
            height, fall = max(self.now["agl_m"], 0), -self.now["v_up"] + 0.05 * self.drift
            left_m = math.hypot(self.range_to(goal), height) - within_m
            heavy_and_failing = self.lag_s and "failure" in self.now  # that is left to the autopilot
            if left_m < 0 and self.now["state"] == "running" and not heavy_and_failing:
                break
            spare_s = (math.sqrt(fall * fall + 2 * GRAVITY * height) - fall) / GRAVITY
            step_s = clamp(min(left_m / (self.drift + abs(self.now["v_up"]) + 20), spare_s / 3), 0.5, 200)
            self.real_s += step_s / clamp((spare_s - 3) / 1.5, 1, FASTEST_WARP)
            self.do(f"wait for autopilot {step_s:.2f}")
        self.ground_m_s = 0
        self.do("autopilot off")

    def approach(self, goal, name="", within_m=LET_GO_M):
        far = self.range_to(goal) > (2500 if self.aided else 600)
        if goal.get("kind") in ("cave", "pit"):  # `status` does not give the way in
            self.ride(f"autopilot to {name}", goal, UNDERGROUND_LET_GO_M)
        elif far and self.aided and name not in self.feared:
            self.ride(f"autopilot cruise {name}", goal, 0)
        elif far:
            self.ride(f"autopilot to {name}", goal, within_m)

    def lift(self, climb, on_aids):
        now = self.now
        failure = now.get("failure") if not now.get("failure_in_s") else None
        if failure != self.failure:
            self.failure, self.trim = failure, 0.75 if failure == "engine" else 1
        if failure:
            climb = max(climb, -1 - now["agl_m"] / 25)
        if on_aids and failure not in ("computer", "radar"):
            up = clamp(climb / (2 + 0.1 * now["agl_m"]), 0, 1) if now["agl_m"] > 0.3 else float(climb > 0)
            down = clamp(-climb / math.sqrt(0.8 + max(now["agl_m"] - 3, 0)), 0, 1)
            return f"throttle 0; hover on; hold accelerate {up:.2f}; hold sink {down:.2f}"
        error = climb - now["v_up"]
        if now["agl_m"] > 1 and abs(error) < 2:
            self.trim = clamp(self.trim - 0.012 * error / (1 + self.lag_s) ** 2, 0.6, 1.3)
        thrust = self.trim * self.engines[now["craft"].lower()].getfloat("thrust_n")
        share = now["mass_kg"] * (GRAVITY + error / (1 + 1.5 * self.lag_s)) / thrust
        return f"release accelerate; release sink; throttle {clamp(100 * share / math.cos(math.radians(min(now['tilt_deg'], 60))), 1, 100):.1f}"

    def steer(self, bearing, speed, climb, turn=True, on_aids=None):
        """One beat of flying toward a velocity."""
        before = self.now
        heading = math.radians(before["heading"])
        north, east = speed * math.cos(bearing) - before["v_north"], speed * math.sin(bearing) - before["v_east"]
        gain = 0 if before["agl_m"] < 0.3 else 0.7 if self.laden else 0.4
        fore = gain * (north * math.cos(heading) + east * math.sin(heading))
        side = gain * (east * math.cos(heading) - north * math.sin(heading))
        stopped = before["v_north"] * math.cos(heading) + before["v_east"] * math.sin(heading) < 0.3
        levels = {"forward": fore, "back": -fore, "slide right": side, "slide left": -side}
        beat_s = 0.3
        self.do(";".join([self.lift(climb, self.aided if on_aids is None else on_aids),
                          f"aim {math.degrees(bearing) % 360:.1f} 0" if turn and gain else "aim off",
                          "release back; wait 0.01" if stopped else "",  # pressed afresh, the brake backs away
                          *(f"hold {key} {clamp(level, 0, 1):.2f}" for key, level in levels.items()),
                          f"wait {beat_s}"]))
        self.real_s += beat_s
        rise = (self.now["alt_m"] - self.now["agl_m"] - before["alt_m"] + before["agl_m"]) / beat_s
        self.ground_m_s += 0.15 * (clamp(rise, -15, 15) - self.ground_m_s)
        if self.now["state"] == "crashed":
            raise Lost(self.now["verdict"])

    def beats(self):
        end_s = self.now["t"] + LONGEST_S
        while self.now["t"] < end_s:
            yield
        raise Lost(f"it is getting nowhere: {self.sortie}")

    def climb_to(self, height_m, touch_m_s=0):
        rise_m = height_m - self.now["agl_m"]
        slow = 1 + self.lag_s
        climb = clamp(rise_m / (3 + 1.5 * self.lag_s) - touch_m_s, -math.sqrt(abs(rise_m) / slow) - touch_m_s, 8)
        return max(climb, -12) + max(self.ground_m_s, 0) * (self.drift > 3)

    def travel(self, place, height_m, on_aids=None):
        """It climbs before it goes, stays above what stands around a pad, and stops over the place."""
        range_m, bearing = way(self.now, place)
        under_roof = self.now.get("ceiling_m") is not None
        height_m += 0 if under_roof else min(0.8 * range_m, 95)
        slow = 9 if self.laden else 4 + self.lag_s
        speed = min(range_m / slow, math.sqrt((0.6 if self.laden else 2 / (1 + self.lag_s)) * range_m),
                    12 if under_roof else 25 if self.aided else 35)
        clear = clamp((self.now["agl_m"] - height_m / 3) / (height_m / 3), 0, 1)
        climb = self.climb_to(height_m)
        self.steer(bearing, speed * clear, max(climb, -1) if range_m > 250 else climb, range_m > 40, on_aids)

    def land_on(self, place, search_m=0, on_aids=None):
        """With `search_m`, it looks for level ground within so far of the place."""
        spots = [offset(place, 2.4 * i, search_m * math.sqrt(i / 40)) for i in range(41)]
        spot, tried, flown = place, 0, False
        for _ in self.beats():
            flown |= self.now["state"] == "running"
            if flown and self.now["state"] == "landed":
                break
            range_m, bearing = way(self.now, spot)
            steep = "slope" in self.now["failing"]
            if search_m and tried and not steep and self.drift < 2.5 and spot in spots:
                spot = {key: self.now[key] for key in ("lat", "lon")}
            elif search_m and steep and range_m < 1.5 and self.now["agl_m"] > 1:
                tried += 1
                spot = spots[tried % len(spots)]
            if range_m > 2 + self.now["agl_m"] / 8 or (search_m and steep) or not flown:
                self.travel(spot, 8, on_aids)
            else:
                self.steer(bearing, range_m / (3 + self.lag_s), self.climb_to(0, 0.9 if self.aided else 0.4), False,
                           on_aids)
        self.do("release all; throttle 0; hover off; aim off; wait 1")

    def fly_gates(self, on_aids):
        for _ in self.beats():
            gate = self.sortie
            if "alt_m" not in gate:
                return
            range_m, bearing = way(self.now, gate)
            rise_m = gate["alt_m"] - self.now["alt_m"]
            speed = clamp(22 * range_m / (6 * abs(rise_m) + 1), 3, 22 / (1 + self.lag_s / 4))
            floor_m = 12 if gate["gates_passed"] or range_m < 300 else 60
            climb = clamp(rise_m * max(1.3 * speed / max(range_m, 40), 0.06), -7, 7)
            if self.now["agl_m"] < 1.5 * floor_m:
                climb = max(climb, self.climb_to(floor_m))
            self.steer(bearing, speed * clamp(self.now["agl_m"] / floor_m * 2 - 0.7, 0, 1), climb, True, on_aids)

    def find_beacon(self):
        for _ in self.beats():
            if self.sortie["stage"] not in ("outbound", "near"):
                return
            heard = "beacon_bearing" in self.sortie
            self.travel(offset(self.now, math.radians(self.sortie["beacon_bearing"]), 240) if heard else self.sortie, 0)

    def set_down(self, mark, within_m):
        for _ in self.beats():
            if not self.laden:
                return
            load = self.now["load"]
            off_m = way(load, mark)[0]
            if off_m < 0.95 * within_m and load["agl_m"] < 0.05 and load["slack_m"] > 0.3:
                self.do("release all; release load; wait 2")
            elif off_m > 0.7 * within_m or math.hypot(load["v_north"], load["v_east"]) > 0.4:
                self.travel(mark, 26, True)
            else:
                range_m, bearing = way(self.now, mark)
                self.steer(bearing, range_m / 9, -0.7 - load["agl_m"] / 8, False, True)

    def work(self, examined):
        site, pad = self.sortie, self.places[self.sortie["to"]]
        if site["kind"] == "survey":
            if not examined:
                self.approach(site, within_m=600)
            self.fly_gates(self.aided and not examined)
        elif site["kind"] == "salvage":
            self.ride("autopilot to", site, 0)
            self.do("hook")
            self.ride("autopilot to", pad, LET_GO_M)
            self.set_down(pad, 6)
        elif site["kind"] == "construction":
            self.ride("autopilot to", site, LET_GO_M)
            self.set_down(site, site["radius_m"])
        else:
            self.approach(site, within_m=600 if site["kind"] == "rescue" else LET_GO_M)
            if site["kind"] == "rescue":
                self.find_beacon()
            if "lat" in self.sortie:
                self.land_on(self.sortie, 42)

    def fly(self, name, examined=False):
        """Does the sortie, if there is one, and lands at a place."""
        pad = self.places[name]
        if self.now["sortie"]:
            self.work(examined)
        if not examined:
            self.approach(pad, name)
        if self.now["pad"] == name and not self.now["sortie"]:
            return
        load = self.now.get("load")
        if load and way(load, pad)[0] < 13:
            pad = pad | offset(load, way(load, pad)[1], 13)
        self.do(f"target {name}")
        self.land_on(pad, 42 * (pad["kind"] == "field"), self.aided and not examined)
        if self.now["pad"] != name:
            raise Lost(f"it came down off {name}")

    def recover(self):
        """Back to a pad, whatever has happened."""
        self.do("release all; throttle 0; aim off")
        if self.now["state"] == "running":
            self.do("hover on; kill drift on; wait 30")
        self.do("restart; hover off; kill drift off")
