#!/usr/bin/env bash
# However the window ends, the career and the recording are kept, and a fatal error is shown in a window.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"

# ends_with STATUS waits for the game.
ends_with() {
    local status=0 pid=$game
    game=''
    wait "$pid" || status=$?
    ((status == $1)) || fail "the game ended with status $status"
}

find_alert() { window=$(xdotool search --onlyvisible --name "^Moonhaul: .*$1"); }
escape_ends() {
    xdotool key Escape
    ! kill -0 "$game" 2>/dev/null
}

# alerts MESSAGE COMMAND... expects the message on stderr and in a window that Esc closes.
alerts() {
    "${with_gl[@]}" "${@:2}" 2>"$work/errors" &
    game=$!
    eventually find_alert "$1"
    grep -q -- "$1" "$work/errors" || fail "the error is not printed while its window is open"
    xdotool windowfocus --sync "$window"
    until escape_ends; do sleep 0.2; done
    ends_with 1
}
alerts 'no scenario' "$moonhaul" --scenario 'héliport'
alerts 'needs OpenGL 3.3' MESA_GL_VERSION_OVERRIDE=2.1 "$moonhaul" --scenario hop

# take_off CAREER
take_off() {
    start_game --career "$1" --record "$work/$1.rec" --size 480x270
    scan 'autopilot to'
    scan 'wait 12'
    expect 'state == "running" and t > 11'
}

# is_kept CAREER
is_kept() {
    echo status | "$moonhaul" sim --career "$1" | tail -n 1 |
        "$python" -c 'import json, sys; sys.exit(json.load(sys.stdin)["t"] < 11)' ||
        fail "the flight of $1 is lost"
    "$moonhaul" replay --check "$work/$1.rec" | grep -Eq ': [0-9]{2,}\.[0-9]+ s' || fail "the recording of $1 is lost"
}

take_off Hangup
kill -HUP "$game" "$game" # as a closing terminal does
ends_with 0
is_kept Hangup

take_off Destroyed
xdotool windowclose "$window"
ends_with 1
is_kept Destroyed

take_off Disconnected
kill -KILL "$server"
ends_with 1
is_kept Disconnected
