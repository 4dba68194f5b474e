"""Plays whole careers through `moonhaul sim`, and prints the table in docs/career.md.

    python3 tests/app/careers.py BUILD [--seed N] [--log] [PLAYER...]

A run is one departure that ends in a delivery. Time is the player's: under warp it counts at the rate allowed."""
import argparse
import os
import tempfile
from pathlib import Path

from sim_pilot import Lost, Pilot, Refused, read_ini, way

SLUNG = ("salvage", "construction")
DELIVERIES = ("freight", "fragile", "urgent", "cave supply")
LEAST_RADIUS_M = {"Skiff": 5, "Hauler": 7.5, "Crane": 8.5, "Freighter": 9.5}
DOUBLE_M, TRIPLE_M = 950e3, 1420e3


class Player:
    """A career: what to fly and what to buy. Subclasses choose among the jobs."""
    aided, depot_s, most_runs = False, 20, 400

    def __init__(self, program, env, seed=0, log=False, career="model"):
        self.pilot = Pilot(program, env, career, seed, self.aided)
        self.economy = read_ini(self.pilot.data / "economy.ini")
        self.ranks = [name[5:] for name in self.economy if name.startswith("rank ")]
        self.wanted = self.catalogue()
        self.log, self.runs, self.mishaps = log, 0, 0
        self.reached = {}  # for each milestone, the runs and the minutes that it took
        self.seen, self.last_new, self.longest_gap = {self.now["pad"], self.now["craft"]}, 0, 0
        self.routes = []

    @property
    def now(self):
        return self.pilot.now

    @property
    def rank(self):
        return self.economy[f"rank {self.now['rank']}"]

    @property
    def has_hangar(self):
        return self.pilot.places[self.now["pad"]]["kind"] == "pad"

    def catalogue(self):
        """All that is for sale, as (whether it can wait, price, rank, craft to be in, command)."""
        wares = []
        craft = {name[6:]: ware for name, ware in self.economy.items() if name.startswith("craft ")}
        for section, ware in self.economy.items():
            kind, _, name = section.partition(" ")
            price, rank = ware.getfloat("price", 0), self.ranks.index(ware.get("rank", self.ranks[0]))
            if kind == "upgrade" and "papers" not in ware:
                wares += [(True, price * sale.getfloat("parts_share", 1), rank, owner, section)
                          for owner, sale in craft.items()]
            elif kind in ("upgrade", "craft", "paint") and price:
                earns = "pay" in ware or kind == "craft"
                wares.append((not earns, price, rank, None, f"buy {section}" if kind == "craft" else section))
        return sorted(wares, key=lambda ware: ware[:2])

    def change_to(self, craft):
        if craft in self.now["fleet"] and craft != self.now["craft"] and self.has_hangar:
            self.pilot.do(f"craft {craft}")
            self.pilot.trim = 1

    def shop(self):
        """What earns comes first, and the rest waits for it."""
        if self.now["wear"] > 0.1:
            self.pilot.do("repair")
        for ware in list(self.wanted) if self.has_hangar else []:
            waits, price, rank, craft, command = ware
            if waits and not self.wanted[0][0]:
                return
            if price <= self.now["credits"] and rank <= self.ranks.index(self.now["rank"]):
                self.change_to(craft)
                self.pilot.do(command)
                self.wanted.remove(ware)

    def usual_craft(self):
        return next(craft for craft in ("Freighter", "Crane", "Hauler") if craft in self.now["fleet"])

    def fits(self, name, craft=None):
        return self.pilot.places[name]["radius_m"] >= LEAST_RADIUS_M[craft or self.now["craft"]]

    def offers(self):
        return [job | {"number": number + 1} for number, job in enumerate(self.now["jobs"])
                if job["kind"] not in SLUNG or "title" in job or "Crane" in self.now["fleet"]]

    def freight(self):
        """General freight to every pad within reach, as the board would list it."""
        here, kg = self.pilot.places[self.now["pad"]], self.now["capacity_kg"]
        for name, place in self.pilot.places.items():
            distance_m = way(here, place)[0]
            if place["kind"] == "pad" and 0 < distance_m <= min(1000 * self.rank.getfloat("reach_km"), 3e6):
                share = max(0.8 ** self.routes[-10:].count((here["name"], name)), 0.35)
                factor = 1 + (distance_m >= DOUBLE_M) + (distance_m >= TRIPLE_M)
                yield {"kind": "freight", "to": name, "distance_m": distance_m, "pay": 0,
                       "counts_kg": min(kg, self.rank.getfloat("counted_kg", kg)) * factor * share}

    def check_ride(self):
        return next((job for job in self.offers() if job.get("title", "") == self.now["check_ride"]), None)

    def contract(self):
        title = (self.now["contract"] or {}).get("title", "")
        return next((job for job in self.offers() if job.get("title") == title), None)

    def lesson(self):
        """The first job of a kind pays little, but opens the rest."""
        return next((job for job in self.offers() if job["kind"] not in self.seen), None)

    def fill_up(self, job):
        room_kg = int(self.now["capacity_kg"] - self.now["cargo_kg"])
        if room_kg > 0 and job["kind"] not in SLUNG and job["to"] != self.now["pad"]:
            self.pilot.do(f"load {room_kg}")

    def take(self, job):
        if job["kind"] in SLUNG:
            self.change_to("Crane")
        elif job["kind"] == "survey" or not self.fits(job["to"]):
            self.change_to("Hauler")
        if "number" in job:
            self.pilot.do(f"accept {job['number']}")
        if not self.aided and "title" not in job:
            self.fill_up(job)

    def fly(self, job):
        self.pilot.fly(job["to"], job.get("title", "") == self.now["check_ride"])

    def note(self, job, before):
        self.runs += 1
        self.routes.append((before["pad"], job["to"]))
        news = {job["kind"], job["to"], self.now["craft"]} - self.seen
        self.seen |= news
        if before["rank"] != self.ranks[-1]:
            self.longest_gap = max(self.longest_gap, self.runs - self.last_new)
        self.last_new = self.runs if news else self.last_new
        if self.log:
            print(f"{self.runs:3} {self.pilot.real_s / 60:5.0f} min {self.now['rank']:12} {self.now['craft']:9}"
                  f" {self.now['hauled_kg'] / 1000:5.1f} t {self.now['credits'] - before['credits']:+8} cr"
                  f" {job['distance_m'] / 1000:5.0f} km {job['kind']} to {job['to']} {job.get('title', '')}", flush=True)

    def run(self):
        self.change_to(self.usual_craft())
        before, job = self.now, self.check_ride() or self.choose()
        self.pilot.real_s += self.depot_s
        try:
            self.take(job)
            self.fly(job)
            self.note(job, before)
        except (Lost, Refused) as mishap:
            self.mishaps += 1
            self.pilot.feared.add(job["to"])
            if self.log:
                print(f"    {job} in the {self.now['craft']}: {mishap}", flush=True)
            self.pilot.recover()
        self.pilot.do("depot; wait 10")
        self.shop()
        for milestone in [self.now["rank"]] + ["everything"] * (not self.wanted):
            self.reached.setdefault(milestone, (self.runs, self.pilot.real_s / 60))

    def is_done(self):
        return "everything" in self.reached

    def play(self):
        while not self.is_done() and self.runs < self.most_runs and self.mishaps < 20:
            self.run()


class Climber(Player):
    """Takes whatever counts most toward the next rank, and as a Master whatever pays most."""

    def choose(self):
        if self.now["rank"] == self.ranks[-1]:
            return Earner.choose(self)
        return self.lesson() or max([*self.offers(), *self.freight()], key=lambda job: (job["counts_kg"], job["pay"]))


class Earner(Player):
    """Takes whatever pays most, allowing for a sortie's bonus and the freight that can go with it."""

    def choose(self):
        return self.lesson() or max(self.offers(), key=lambda job: job["pay"] * (
            1 if job["kind"] in DELIVERIES else 1.3 if job["kind"] in SLUNG else 1.8))


class Newcomer(Player):
    """Follows the story, on the aids. While a contract waits for a rank, it tries what it has not seen."""
    aided, depot_s = True, 45

    def usual_craft(self):
        return "Hauler"

    def is_done(self):
        return self.now["charter"] and self.ranks[-1] in self.reached

    def choose(self):
        contract, places = self.now["contract"], self.pilot.places
        if not self.runs:
            return self.offers()[0]
        if contract and contract["stage"] == "open":
            return self.contract() or min(self.offers(), key=lambda job: (
                way(places[job["to"]], places[contract["from"]])[0], job["kind"] not in DELIVERIES))
        return max(self.offers(), key=lambda job: (len({job["kind"], job["to"]} - self.seen), job["counts_kg"]))


class Hopper(Player):
    """Flies freight by hand to the nearest pad on a route that is fresh."""
    most_runs = 40

    def choose(self):
        return max((job for job in self.freight() if job["distance_m"] < 30e3),
                   key=lambda job: (job["counts_kg"], -job["distance_m"]))


class Trader(Climber):
    """Buys the dearest good made here, and sells it where it is needed and counts most."""
    most_runs = 40

    def choose(self):
        def role(name):
            return self.economy[f"role {self.pilot.places[self.pilot.places[name]['base']]['role']}"]

        trades = [job | {"good": good} for good in role(self.now["pad"])["makes"].split(", ")
                  for job in self.freight() if good in role(job["to"])["needs"]]
        return max(trades, default=None, key=lambda job: (
            job["counts_kg"], self.economy[f"good {job['good']}"].getfloat("price_per_kg"))) or super().choose()

    def take(self, job):
        if "good" in job:
            self.pilot.do(f"buy {job['good']}")
        super().take(job)

    def fly(self, job):
        super().fly(job)
        if "good" in job:
            self.pilot.do(f"sell {job['good']}")


class Shuttler(Player):
    """Lets the autopilot carry freight between Purbach and a base that is far enough away to count triple."""
    most_runs, ends = 40, ("Purbach", "Hadley")

    def check_ride(self):
        return None

    def choose(self):
        places = self.pilot.places
        return {"kind": "freight", "to": self.ends[self.now["pad"] == self.ends[0]],
                "distance_m": way(*(places[end] for end in self.ends))[0]}

    def fly(self, job):
        self.pilot.ride(f"autopilot to {job['to']}", self.pilot.places[job["to"]], 0)


class Rover(Shuttler):
    """The same, but to whichever pad counts most."""

    def choose(self):
        return max(self.freight(), key=lambda job: (job["counts_kg"], -job["distance_m"]))


PLAYERS = {player.__name__.lower(): player for player in (Climber, Earner, Newcomer, Trader, Hopper, Shuttler, Rover)}
MILESTONES = ("Apprentice 1", "Journeyman 0", "Master", "everything")


def row(name, player):
    def cell(runs, minutes):
        return f"{runs} ({minutes:.0f} min)" if minutes < 100 else f"{runs} ({minutes / 60:.1f} h)"

    cells = [cell(*player.reached[milestone]) if milestone in player.reached else "" for milestone in MILESTONES]
    end = f"{player.now['rank']}, {player.now['hauled_kg'] / 1000:.0f} t, after {player.runs}"
    return " | ".join(["", name.capitalize(), *cells, str(player.longest_gap), str(player.mishaps), end, ""]).strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path)
    parser.add_argument("players", nargs="*", metavar="PLAYER", help=", ".join(PLAYERS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--log", action="store_true", help="print every run")
    options = parser.parse_intermixed_args()
    print(" | ".join(["", "Player", *MILESTONES, "Longest wait", "Mishaps", "At the end", ""]).strip())
    for name in options.players or PLAYERS:
        with tempfile.TemporaryDirectory() as home:
            env = dict(os.environ, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
            player = PLAYERS[name](str(options.build.resolve() / "moonhaul"), env, options.seed, options.log)
            player.play()
            player.pilot.close()
            print(row(name, player), flush=True)


if __name__ == "__main__":
    main()
