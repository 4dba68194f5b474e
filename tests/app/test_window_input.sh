#!/usr/bin/env bash
# Printed barcodes, AZERTY, losing the focus and odd sizes, in the real window.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"
needs zbarimg setxkbmap

"$moonhaul" barcodes -o "$work/sheet.png" >/dev/null
zbarimg --quiet --raw --nodbus "$work/sheet.png" >"$work/codes"
(($(sort -u "$work/codes" | wc -l) == 14)) || fail "the sheet reads as: $(<"$work/codes")"
code() { grep -x "/$1" "$work/codes"; }

start_game --scenario hop --size 480x270
scan 'place agl=9000'
# `pause` toggles, so a scan that ran twice or not at all would show.
paused=False
expect 'state == "running"'
full_kg=$(sed 's/.*"fuel_kg":\([0-9.]*\).*/\1/' "$work/out")
for ending in Return KP_Enter Tab 'Return Return' 'Return ctrl+j'; do
    # shellcheck disable=SC2086 # an ending may be two keys
    xdotool type --delay 0 --args 1 "$(code pause)" key --delay 0 $ending
    paused="not $paused"
    expect "(state == 'paused') == ($paused) and fuel_kg == $full_kg"
done
[[ ! -e $XDG_CONFIG_HOME/moonhaul/settings.ini ]] || fail "a scan fired a hotkey"
scan 'pause off'
xdotool type --delay 0 "$(code 'rotate right')"$'\n'
eventually status_is '1 < heading < 180'

setxkbmap fr
scan 'place agl=3000'
hold_until z 'v_north > 0.2' # where a US keyboard has W

xdotool mousemove --window "$window" 200 100 click --repeat 3 4 keydown shift click 4 keyup shift
expect 'throttle == 6' # with shift, the wheel zooms
xdotool keydown space windowfocus "$(xdotool search --maxdepth 0 --name '')" windowfocus --sync "$window" keyup space
expect 'state == "paused" and throttle == 0'
setxkbmap us

for size in '1 1' '1900 3' '333 777'; do
    # shellcheck disable=SC2086
    xdotool windowsize --sync "$window" $size
    expect 'state == "paused"'
done
xdotool key F12
eventually compgen -G "$XDG_DATA_HOME/moonhaul/screenshots/*.png"

scan 'scenario classic'
xdotool type --delay 0 "$(code accelerate)"$'\n\n'
expect 'state != "paused"'
xdotool key Escape
expect 'state == "crashed"'
quit_game
