#!/usr/bin/env bash
# Hosts from the title screen on loopback, and sees a scripted friend's name tag and chat in the real window.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"

keep_shot() { mv "$XDG_DATA_HOME"/moonhaul/screenshots/*.png "$work/$1.png" 2>/dev/null; }
look() {
    xdotool key "${@:2}" F12
    eventually keep_shot "$1"
}

# Nothing but other pilots' names and marks is pink.
shows_a_pilot() {
    look pilot
    "$python" - "$work/pilot.png" <<'PYTHON'
import struct, sys, zlib
png, data, at = open(sys.argv[1], "rb").read(), b"", 8
while at < len(png):
    size, kind = struct.unpack(">I4s", png[at:at + 8])
    data += png[at + 8:at + 8 + size] if kind == b"IDAT" else b""
    at += size + 12
width, height = struct.unpack(">II", png[16:24])
step = {2: 3, 6: 4}[png[25]]
data, above, pink = zlib.decompress(data), [0] * (width + 1) * step, 0
for y in range(height):
    line, row = data[y * (width * step + 1):(y + 1) * (width * step + 1)], [0] * step
    for x in range(width * step):
        a, b, c = row[x], above[x + step], above[x]
        guess = (0, a, b, (a + b) // 2)[line[0]] if line[0] < 4 else min(a, b, c, key=lambda v: abs(a + b - c - v))
        row.append((line[1 + x] + guess) % 256)
    pink += sum(r > g + 40 and b > g + 25 and r > b for r, g, b in zip(row[::step], row[1::step], row[2::step]))
    above = row
sys.exit(pink < 10)
PYTHON
}

port=$("$python" -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
start_game --size 480x270 --detail off
xdotool key Down Down Down Return type Ann
xdotool key Return Down ctrl+BackSpace type "$port"
xdotool key Return Return
eventually test -s "$XDG_DATA_HOME/moonhaul/keyring"
is_hosting() { status_is 'cargo_kg == 0'; } # the solo career has its first load aboard
eventually is_hosting
scan launch
xdotool key ctrl+j Return
if shows_a_pilot; then fail "a pilot shows before anyone has joined"; fi

mkfifo "$work/friend"
"$moonhaul" sim --join "127.0.0.1:$port" --pilot Bob <"$work/friend" >/dev/null 2>"$work/heard" &
friend=$!
exec 4>"$work/friend"
# Ahead and to the right, where no notice covers his name.
printf '%s\n' 'hold accelerate' 'wait 1.5' 'release all' 'hover on' 'aim 215 0' 'wait 2' 'hold forward' 'wait 3' \
    'release all' 'kill drift on' 'wait 5' status >&4
eventually shows_a_pilot

xdotool key semicolon type 'hello [F1] 100%s'
xdotool key Return
has_heard() {
    echo status >&4
    grep -qF 'hello [F1] 100%s' "$work/heard"
}
eventually has_heard

look menu Escape Down Return
for screen in pilots chat contracts boards; do
    look "$screen" Return
    xdotool key Escape Down
done
exec 4>&-
wait "$friend" || fail "the friend's script failed: $(<"$work/heard")"
quit_game
