#!/usr/bin/env bash
# Every screen is drawn once, --screenshot gives a picture, and a display that cannot be used is named.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"

# refuses STATUS MESSAGE COMMAND...
refuses() {
    local status=0
    "${@:3}" 2>"$work/errors" || status=$?
    if ((status != $1)) || ! grep -q -- "$2" "$work/errors"; then fail "status $status from: ${*:3}"; fi
}
refuses 1 'cannot open a display' env -u DISPLAY "$moonhaul" --scenario hop
refuses 1 'needs OpenGL 3.3' "${with_gl[@]}" MESA_GL_VERSION_OVERRIDE=2.1 "$moonhaul" --scenario hop
refuses 2 'WxH' "$moonhaul" --size 0x0
refuses 2 'must end in .png' "$moonhaul" barcodes -o "$work/sheet.pdf"

"${with_gl[@]}" "$moonhaul" --screenshot "$work/shot.png" --size 320x200
python3 - "$work/shot.png" <<'PYTHON' || fail "the screenshot is blank, or of the wrong size"
import struct, sys
png = open(sys.argv[1], "rb").read()
sys.exit(struct.unpack(">II", png[16:24]) != (320, 200) or len(png) < 20000)
PYTHON
[[ ! -e $XDG_DATA_HOME/moonhaul/careers ]] || fail "a screenshot started a career"

# A status is answered before the next frame, so the second answer comes after one has been drawn.
look() {
    xdotool key "$@"
    expect True
    expect True
    sleep 0.3 # or the next Enter would be taken for the end of that scan
}
start_game --size 320x200
for _ in lessons careers scenarios places sandbox saves terrain settings help; do
    look Down Return
    xdotool key Escape
done
look Up Return Return # the keys
scan 'scenario hop'
look 1 F3 m
look Escape v
look Escape Escape
scan explode
scan 'career Pilot'
scan 'autopilot to'
scan 'wait until down'
scan 'wait 10'
look Return # the jobs
for _ in market upgrades hold logbook; do look Escape Down Return; done
quit_game
