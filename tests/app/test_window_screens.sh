#!/usr/bin/env bash
# Every screen opens, draws and works, --screenshot gives a picture, and a display that cannot be used is named.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"

# refuses STATUS MESSAGE COMMAND...
refuses() {
    local status=0
    "${@:3}" 2>"$work/errors" || status=$?
    if ((status != $1)) || ! grep -q -- "$2" "$work/errors"; then fail "status $status from: ${*:3}"; fi
}
refuses 1 'cannot open a display' env -u DISPLAY "$moonhaul" --scenario hop
refuses 1 'needs OpenGL 3.3' "${with_gl[@]}" MESA_GL_VERSION_OVERRIDE=2.1 "$moonhaul" --screenshot "$work/shot.png"
refuses 2 'WxH' "$moonhaul" --size 0x0
refuses 2 'must end in .png' "$moonhaul" barcodes -o "$work/sheet.pdf"

"${with_gl[@]}" "$moonhaul" --screenshot "$work/shot.png" --size 320x200
python3 - "$work/shot.png" <<'PYTHON' || fail "the screenshot is blank, or of the wrong size"
import struct, sys
png = open(sys.argv[1], "rb").read()
sys.exit(struct.unpack(">II", png[16:24]) != (320, 200) or len(png) < 20000)
PYTHON
[[ ! -e $XDG_DATA_HOME/moonhaul/careers ]] || fail "a screenshot started a career"

shots=$XDG_DATA_HOME/moonhaul/screenshots
keep_shot() { mv "$shots"/*.png "$work/shots/$1.png" 2>/dev/null; }
mkdir "$work/shots"

# look NAME KEY... presses the keys, and keeps a screenshot of what they lead to.
look() {
    xdotool key "${@:2}" F12
    eventually keep_shot "$1"
}

# Presses keys after a typed line. A line feed completes its ending, so that Enter is not taken for that.
then_press() {
    expect "$1"
    xdotool key ctrl+j "${@:2}"
}

start_game --size 640x360
for screen in lessons careers host join scenarios places sandbox saves terrain settings help; do
    look "$screen" Down Return
    xdotool key Escape
done
look keys Up Return Return
xdotool key Return r
eventually grep -qsx 'r = hold accelerate' "$XDG_CONFIG_HOME/moonhaul/keys.ini"
look controllers Escape Down Return
xdotool key Escape Down Down Down Return
eventually grep -qsx 'hints = off' "$XDG_CONFIG_HOME/moonhaul/settings.ini"

scan 'scenario hop'
look map 1 F3 m
look help.again Escape F1
for group in 1 2 3 4 5; do look "help.$group" Down; done
look photo Escape v
look paused Escape Escape
scan 'career Pilot'
scan 'autopilot to'
scan 'wait until down'
scan 'wait 10'
then_press 'hauled_kg > 0 and cargo_kg == 0' Return
look jobs
look market Escape Down Return
xdotool key Right
then_press 'cargo_kg == 100' Escape
for screen in hangar hold fuel logbook; do
    look "$screen" Down Return
    xdotool key Escape
done
look map.again Down Return
quit_game

# A screen is known by the bright pixels of its title: the same however it was reached, and like no other.
python3 - "$work"/shots/*.png <<'PYTHON' || fail "a screen has the wrong title"
import itertools, pathlib, struct, sys, zlib

def title(path):
    png, data, at = path.read_bytes(), b"", 8
    while at < len(png):
        size, kind = struct.unpack(">I4s", png[at:at + 8])
        data += png[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    step = {2: 3, 6: 4}[png[25]]
    data, above, bright = zlib.decompress(data), [0] * 241, set()
    for y in range(44):
        line, green = data[y * (640 * step + 1):], [0]
        for x in range(240):
            a, b, c = green[x], above[x + 1], above[x]
            paeth = min(a, b, c, key=lambda value: abs(a + b - c - value))
            green.append((line[2 + x * step] + (0, a, b, (a + b) // 2, paeth)[line[0]]) % 256)
        bright |= {(x, y) for x in range(240) if y >= 24 and green[x] > 140}
        above = green
    return bright

titles = {path.stem: title(path) for path in map(pathlib.Path, sys.argv[1:]) if path.stem != "photo"}
for one, other in itertools.combinations(titles, 2):
    alike = len(titles[one] & titles[other]) > 0.8 * len(titles[one] | titles[other])
    if len(titles[one]) < 50 or alike != (one.split(".")[0] == other.split(".")[0]):
        sys.exit(f"{one} against {other}")
PYTHON
