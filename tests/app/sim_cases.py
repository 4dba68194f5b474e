"""sim, places and replay --check, as scripts use them. Arguments: the build folder, then the classes to run."""
import contextlib
import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import careers

MOONHAUL = str(Path(sys.argv.pop(1)).resolve() / "moonhaul")
HERE = Path(__file__).resolve().parent
RELEASED = HERE.parent / "released"


class Case(unittest.TestCase):
    program = MOONHAUL

    def setUp(self):
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.env = dict(os.environ, XDG_DATA_HOME=str(self.home), XDG_CONFIG_HOME=str(self.home))

    def moonhaul(self, *arguments, script=b"", status=0):
        done = subprocess.run([self.program, *arguments], input=script, capture_output=True, env=self.env,
                              cwd=self.home, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines() if line[:1] == b"{"], done

    def sim(self, commands, *options):
        lines, done = self.moonhaul("sim", *options, script=commands.replace(";", "\n").encode())
        self.assertEqual(len(lines), len(done.stdout.splitlines()), "only statuses go to standard output")
        return lines


class Scripts(Case):
    def test_status_has_its_fields(self):
        falling, crashed = self.sim("place lat=-3 lon=350 agl=100 east=1 heading=-90; status; wait until down; status")
        self.assertLessEqual({"t", "state", "lat", "lon", "alt_m", "agl_m", "v_north", "v_east", "v_up", "heading",
                              "tilt_deg", "slope_deg", "fuel_kg", "pad", "hash", "failing"}, set(falling))
        self.assertEqual([falling[key] for key in ("state", "lat", "lon", "v_east", "heading", "pad")],
                         ["running", -3, -10, 1, 270, None])
        self.assertAlmostEqual(falling["agl_m"], 100, 3)
        self.assertNotIn("impact_t", falling)
        self.assertEqual(crashed["state"], "crashed")
        self.assertIn("descent", crashed["failing"])
        self.assertAlmostEqual(crashed["impact_t"], 11.1, delta=0.2)
        self.assertAlmostEqual(crashed["impact_descent"], 18.0, delta=0.3)

    def test_a_script_from_any_editor_gives_the_same_flight(self):
        clean = self.sim("accelerate; wait 0.5; rotate left; wait 1; status", "--threads", "1")
        for ending in (b"\r\n", b"\r"):
            lines = [b"\xef\xbb\xbf# lift off", b"", b"/ACCELERATE", b"  wait   .5 # s", b"Rotate Left", b"wait 1", b"status"]
            (self.home / "script").write_bytes(ending.join(lines))
            self.assertEqual(self.moonhaul("sim", "script")[0], clean)

    def test_a_bad_line_stops_it_and_is_named(self):
        lines, done = self.moonhaul("sim", script=b"status\r\n\r\nacelerate\r\nstatus\r\n", status=1)
        self.assertEqual(len(lines), 1)
        self.assertIn(b"line 3: unknown command 'acelerate'; the nearest is 'accelerate'", done.stderr)
        for options, script, status, message in [
                ([], "status".encode("utf-16"), 1, b"line 1: not plain text"),
                (["missing.txt"], b"", 1, b"missing.txt: No such file"),
                (["--scenario", "clasic"], b"", 1, b"classic"),
                (["--scenario", "hop", "--career", "x"], b"", 2, b"a career has its own scenario"),
                (["--career", "a/b"], b"", 2, b"will not do as a name"),
                (["--record", "."], b"", 1, b".: is a folder"),
                (["--tuning", "none.ini"], b"", 1, b"none.ini"),
                (["--telemetry", "no/such.csv"], b"", 1, b"no/such.csv")]:
            self.assertIn(message, self.moonhaul("sim", *options, script=script, status=status)[1].stderr)

    def test_every_place_can_be_named(self):
        pads = self.moonhaul("places", "--json")[0]
        self.assertEqual(pads[0], {"name": "Purbach", "kind": "pad", "base": "Purbach", "lat": -25.51, "lon": -2.03,
                                   "role": "port", "radius_m": 20, "promotions": 0})
        self.assertEqual({pad["kind"] for pad in pads}, {"pad", "ledge", "roof", "field", "pit", "cave"})
        statuses = self.sim("".join(f"target {pad['name'].upper()}; status;" for pad in pads))
        self.assertEqual([status["target"] for status in statuses], [pad["name"] for pad in pads])

    def test_a_recording_is_checked_and_telemetry_is_written(self):
        end, = self.sim("autopilot to; wait until down; status", "--scenario", "hop", "--record", "hop.rec",
                        "--telemetry", "hop.csv")
        self.assertEqual((end["state"], end["pad"]), ("landed", "Purbach Garden"))
        self.moonhaul("replay", "--check", "hop.rec")
        self.moonhaul("replay", "--check")
        self.assertIn(b"other terrain", self.moonhaul("replay", "--check", "--detail", "off", status=1)[1].stderr)
        (self.home / "cut.rec").write_bytes((self.home / "hop.rec").read_bytes()[:-9])
        self.assertIn(b"cut.rec: damaged", self.moonhaul("replay", "--check", "cut.rec", status=1)[1].stderr)
        rows = list(csv.DictReader((self.home / "hop.csv").read_text().splitlines()))
        self.assertAlmostEqual(len(rows), 10 * end["t"], delta=5)
        self.assertEqual((float(rows[-1]["t"]), rows[-1]["state"]), (end["t"], "landed"))
        self.assertAlmostEqual(float(rows[-1]["fuel_kg"]), end["fuel_kg"], 2)

    def test_a_players_scenario_finds_its_craft_beside_it(self):
        folder = self.home / "moonhaul" / "scenarios"
        folder.mkdir(parents=True)
        hauler = (Path(MOONHAUL).parent / "share/moonhaul/craft/hauler.ini").read_text()
        (folder / "tanker.ini").write_text(hauler.replace("fuel_kg = ", "fuel_kg = 123 ;"))
        (folder / "mine.ini").write_text("[craft]\nname = tanker.ini\n[start]\nlat = 40\nlon = 40\n")
        for name in ("mine", str(folder / "mine.ini")):
            start, = self.sim("status", "--scenario", name)
            self.assertEqual((start["fuel_kg"], start["pad"]), (123, "Field"))

    def test_a_save_holds_the_players_own_files(self):
        shipped, folder = Path(MOONHAUL).parent / "share/moonhaul", self.home / "mine"
        folder.mkdir()
        (folder / "tanker.ini").write_text((shipped / "craft/hauler.ini").read_text().replace("fuel_kg = ", "fuel_kg = 123 ;"))
        (folder / "light.ini").write_text((shipped / "bodies/moon.ini").read_text().replace("gm_m3_s2 = 4.9", "gm_m3_s2 = 2.9"))
        (folder / "mine.ini").write_text("[world]\nbody = light.ini\n[craft]\nname = tanker.ini\n[start]\nagl = 400\n")
        flown = self.sim("accelerate; wait 1; save; wait 5; status", "--scenario", "mine/mine.ini")
        shutil.rmtree(folder)
        self.assertEqual(self.sim("resume; wait 5; status"), flown)


class NothingLost(Case):
    def test_every_signal_short_of_a_kill_saves(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
            for script in "accelerate\nwait 1\nstatus\n", "accelerate\nwait 1\nstatus\n" + "wait 1e7\n" * 9:
                name = f"{number.name} {len(script)}"
                with subprocess.Popen([MOONHAUL, "sim", "--career", name, "--record", "r", "--telemetry", "t.csv"],
                                      stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=self.env, cwd=self.home,
                                      text=True) as sim:
                    print(script, end="", file=sim.stdin, flush=True)
                    sim.stdout.readline()
                    while sim.poll() is None:  # a closing terminal sends more than one
                        sim.send_signal(number)
                        with contextlib.suppress(subprocess.TimeoutExpired):
                            sim.wait(0.002)
                self.assertEqual(sim.returncode, -number)
                self.assertGreaterEqual(self.sim("status", "--career", name)[0]["t"], 1)
                self.assertIn(b"1 commands repeat", self.moonhaul("replay", "--check", "r")[1].stdout)
                self.assertGreater(len((self.home / "t.csv").read_text().splitlines()), 10)
                for output in "r", "t.csv":
                    (self.home / output).unlink()

    def test_a_closed_pipe_saves(self):
        read, write = os.pipe()
        os.close(read)
        subprocess.run([MOONHAUL, "sim", "--career", "x"], input=b"wait 2\nstatus\n", stdout=write, env=self.env,
                       check=False)
        os.close(write)
        self.assertEqual(self.sim("status", "--career", "x")[0]["t"], 2)

    def test_no_output_replaces_an_input(self):
        hauler = (Path(MOONHAUL).parent / "share/moonhaul/craft/hauler.ini").read_text()
        files = {"s.txt": "wait 1\n", "mine.ini": "[craft]\nname = own.ini\n[start]\nagl = 9\n", "own.ini": hauler,
                 "tuning.ini": (RELEASED / "hauler-tuning.ini").read_text()}
        for name, text in files.items():
            (self.home / name).write_text(text)
        (self.home / "link").symlink_to("s.txt")
        inputs = ["sim", "s.txt", "--scenario", "mine.ini", "--tuning", "tuning.ini"]
        for name in [*files, "link", "./s.txt"]:
            for option in "--telemetry", "--record":
                self.assertIn(b"another name", self.moonhaul(*inputs, option, name, status=2)[1].stderr)
        self.moonhaul(*inputs, "--telemetry", "new", "--record", "./new", status=2)
        self.moonhaul("tune", "mine.ini", "-o", "mine.ini", status=2)
        self.assertEqual({name: (self.home / name).read_text() for name in files}, files)
        self.assertIn(b"t,state", self.moonhaul(*inputs, "--telemetry", "/dev/stdout")[1].stdout)

    def test_a_save_that_went_through_a_pipe_opens(self):
        saved = self.sim("load 70; status", "--career", "x")
        path = self.home / "moonhaul/careers/x.save"
        path.write_bytes(subprocess.run("zstd -dc | zstd", shell=True, input=path.read_bytes(), capture_output=True,
                                        check=True).stdout)
        lines, done = self.moonhaul("sim", "--career", "x", script=b"status")
        self.assertEqual((lines, done.stderr), (saved, b""))

    def test_a_damaged_pack_is_left_out_and_named(self):
        (self.home / "moonhaul/terrain").mkdir(parents=True)
        (self.home / "moonhaul/terrain/bad.pack").touch()
        lines, done = self.moonhaul("sim", "--career", "x", script=b"load 70\nwait 1\nstatus")
        self.assertEqual(done.stderr.count(b"bad.pack:"), 1)
        self.assertEqual(self.sim("status", "--career", "x"), lines)


class Golden(Case):
    def test_a_whole_career_has_its_hashes(self):
        """When a change to the simulation alters these, raise FLIGHT_VERSION with them."""
        statuses = self.moonhaul("sim", HERE / "golden-career.txt", "--career", "x", "--record", "career.rec")[0]
        self.assertEqual([status["hash"] for status in statuses],
                         ["7e61966d744259b0", "24e380ef6230ccd5", "df228a8d93858bf5", "4975b2734c2fb260",
                          "2e9442b0fe53b491"])
        self.assertIn(b"repeat exactly", self.moonhaul("replay", "--check", "career.rec")[1].stdout)

    def test_a_stored_recording_repeats(self):
        """It is what `sim --scenario hop --record` wrote of `autopilot to` and `wait until down`."""
        self.assertIn(b"1 commands repeat exactly",
                      self.moonhaul("replay", "--check", HERE / "../../data/bench/flight.recording")[1].stdout)


class Released(Case):
    """Files that releases wrote."""

    def install(self, name, folder):
        (self.home / "moonhaul" / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(RELEASED / f"{name}.save", self.home / "moonhaul" / folder)

    def assert_as_saved(self, status, name):
        saved = json.loads((RELEASED / f"{name}.json").read_text())
        # The ground has changed since. The craft keeps its place and its height above it; the autopilot plans anew.
        kept = saved.keys() - {"alt_m", "slope_deg", "failing", "autopilot", "hash"}
        # Jobs have gained keys since.
        status = status | {"jobs": [{key: job[key] for key in ("to", "kg", "distance_m", "pay")}
                                    for job in status.get("jobs", [])]}
        self.assertEqual({key: status[key] for key in kept}, {key: saved[key] for key in kept})
        self.assertEqual(set(status["failing"]) - {"slope"}, set(saved["failing"]) - {"slope"})
        self.assertEqual(status["autopilot"] == "off", saved["autopilot"] == "off")

    def test_careers_open_whole_and_go_on(self):
        for name, destination in ("parked", "Hadley Cellars"), ("flying", "Purbach Quarry"):
            self.install(name, "careers")
            before, after = self.sim("status; autopilot to; wait until down; status", "--career", name)
            self.assert_as_saved(before, name)
            self.assertEqual((after["pad"], after["cargo_kg"]), (destination, 0))
            self.assertEqual(self.sim("status", "--career", name), [after])

    def test_a_career_after_one_delivery(self):
        self.install("first-career", "careers")
        before, after = self.sim("status; autopilot to; wait until down; status", "--career", "first-career")
        self.assertEqual([before[key] for key in ("rank", "hauled_kg", "cargo_kg", "credits", "pad", "target")],
                         ["Apprentice 0", 250, 500, 704, "Purbach Garden", "Purbach"])
        self.assertEqual(after["hauled_kg"], 500)

    def test_saved_flights_go_on(self):
        self.install("descent", "saves")
        before, after = self.sim("resume descent; status; wait until down; status")
        self.assert_as_saved(before, "descent")
        self.assertEqual((after["state"], after["pad"]), ("landed", "Hadley-Apennine"))
        self.install("first-flight", "saves")
        before, after = self.sim("resume first-flight; status; wait until down; status")
        self.assertEqual(before["t"], 5)
        self.assertAlmostEqual(after["impact_t"], 83.505, delta=0.08)

    def test_an_old_recording_says_why_it_cannot_be_checked(self):
        """tests/session/test_regrounding.c shows it."""
        done = self.moonhaul("replay", "--check", RELEASED / "hop.recording", status=1)[1]
        self.assertIn(b"version", done.stderr)

    def test_a_pack_has_its_heights(self):
        rows = [line.rsplit(",", 1) for line in (RELEASED / "survey.csv").read_text().splitlines()]
        probed = subprocess.run([MOONHAUL + "-terrain", "probe", "--terrain", RELEASED / "survey.pack"], check=True,
                                input="\n".join(place for place, _ in rows), capture_output=True, text=True,
                                env=self.env)
        self.assertEqual(probed.stdout.splitlines(), [",".join(row) for row in rows])


class ChangedData(Case):
    """The program, with a copy of its data that a test may edit as a later release might."""

    install = Released.install

    def setUp(self):
        super().setUp()
        self.data = self.home / "copy/share/moonhaul"
        shutil.copytree(Path(MOONHAUL).parent / "share/moonhaul", self.data,
                        copy_function=lambda old, new: (os.symlink if old.endswith(".pack") else shutil.copy)(old, new))
        self.program = shutil.copy(MOONHAUL, self.home / "copy")

    def edit(self, file, old, new):
        text = (self.data / file).read_text()
        self.assertIn(old, text)
        (self.data / file).write_text(text.replace(old, new))

    def test_released_files_open_whole_after_bases_are_renamed(self):
        for name in "parked", "flying":
            self.install(name, "careers")
        script = "status; autopilot to; wait until down; status"
        expected = [self.sim(script, "--career", name) for name in ("parked", "flying")]
        for old, new in ("Purbach", "Port One"), ("Hadley", "Port Two"):
            for file in "bases/moon.ini", "places/moon.ini", "landmarks.ini", "story.ini":
                self.edit(file, old, new)
            expected = json.loads(json.dumps(expected).replace(old, new))
        for name, statuses in zip(("parked", "flying"), expected):
            self.install(name, "careers")
            for status, wanted in zip(self.sim(script, "--career", name), statuses):
                for key in "state", "pad", "target", "rank", "hauled_kg", "cargo_kg", "jobs":
                    self.assertEqual(status[key], wanted[key], (name, key))
                self.assertAlmostEqual(status["credits"], wanted["credits"], delta=5)
        self.assertIn(b"repeat", self.moonhaul("replay", "--check", self.record("hop"))[1].stdout)

    def test_every_pad_is_listed_as_released(self):
        listed = (self.data / "released/moon-pads.ini").read_text()
        for pad in self.moonhaul("places", "--json")[0]:
            self.assertIn(f"\n{pad['name']} = {pad['lat']:.4f},{pad['lon']:.4f}\n", listed)

    def record(self, scenario):
        self.sim("accelerate; wait 2", "--record", "short.rec", *(["--scenario", scenario] if scenario else ["--career", "x"]))
        return "short.rec"

    def test_a_check_names_the_data_that_has_changed(self):
        for part, file, old, new in [("gazetteer", "features/moon.txt", "\nTycho,", "\n# Tycho,"),
                                     ("craft", "craft/hauler.ini", "\ndry_kg = ", "\ndry_kg = 1"),
                                     ("body", "bodies/moon.ini", "gm_m3_s2 = 4.9", "gm_m3_s2 = 4.8"),
                                     ("bases", "bases/moon.ini", "Thebit Rim", "Thabit Rim"),
                                     ("economy", "economy.ini", "price = 900", "price = 901")]:
            self.record(None)
            with open(self.data / file, "a") as data:
                data.write("# A comment changes nothing.\n")
            self.moonhaul("replay", "--check", "short.rec")
            self.edit(file, old, new)
            self.assertIn(f"data for the {part} has changed".encode(),
                          self.moonhaul("replay", "--check", "short.rec", status=1)[1].stderr)

    def test_a_landed_craft_stays_on_the_ground_when_a_crater_goes(self):
        before, = self.sim("place lat=26.5814 lon=16.4284 agl=30; autopilot land; wait until down; wait 3; save; status")
        self.edit("features/moon.txt", "\nBanting,", "\n# Banting,")
        after, = self.sim("resume; wait 1; status")
        self.assertEqual((before["state"], after["state"]), ("landed", "landed"))
        self.assertGreater(abs(after["alt_m"] - before["alt_m"]), 10)
        self.assertLess(after["agl_m"], 0.01)


class Career(Case):
    """The beginnings of the careers that careers.py plays whole."""

    def play(self, kind, runs):
        player = kind(MOONHAUL, self.env)
        for _ in range(runs):
            player.run()
        player.pilot.close()
        self.assertEqual((player.runs, player.mishaps), (runs, 0))
        self.assertEqual(self.sim("status", "--career", "MODEL"), [player.now])
        return player

    def test_a_newcomer_is_soon_promoted_and_follows_the_story(self):
        player = self.play(careers.Newcomer, 2 if os.environ.get("MOONHAUL_SANITIZED") else 5)
        self.assertLess(player.reached["Apprentice 1"][1], 10)
        self.assertEqual(player.longest_gap, 1)
        self.assertNotEqual(player.now["contract"]["title"], "Dead Letter")

    def test_a_check_ride_is_flown_on_the_throttle(self):
        (self.home / "moonhaul").mkdir()
        (self.home / "moonhaul/story.ini").write_text(
            "[check ride Early]\nkind = survey\nrank = Apprentice 1\ngates = 2\nout_m = 900, 1000\nscore = 80\n")
        self.assertEqual(self.play(careers.Hopper, 3).reached["Apprentice 1"][0], 3)

    def test_freight_beyond_the_ranks_reach_counts_nothing(self):
        self.assertEqual(self.play(careers.Shuttler, 1).now["hauled_kg"], 0)


if __name__ == "__main__":
    unittest.main()
