# shellcheck shell=bash
# For scripts that drive the real window: a private X server and home folder, and ways to wait on the game.
# Source it with the build folder as the script's first argument.
set -euo pipefail

moonhaul=$(readlink -f "$1")/moonhaul
[[ $("$moonhaul" --help) == *barcodes* ]] || exit 77 # built without the window

needs() {
    for tool in "$@"; do
        command -v "$tool" >/dev/null || {
            echo "skipped: $tool is not installed"
            exit 77
        }
    done
}
needs Xvfb xdotool python3
python=$(python3 -c 'import sys; print(sys.executable)') # past any slow launcher

work=$(mktemp -d)
server='' game=''
clean_up() {
    for pid in $game $server; do
        kill "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap clean_up EXIT

export XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data SDL_AUDIODRIVER=dummy LIBGL_ALWAYS_SOFTWARE=1
# Or, where a test takes the X server away, GLFW 3.4 would find a Wayland desktop.
export XDG_RUNTIME_DIR=$work
unset WAYLAND_DISPLAY

# Mesa holds a few blocks until it is unloaded, which makes them look lost. Preloaded, it never is.
with_gl=(env)
if grep -q __asan_init "$moonhaul"; then
    mesa=$(find /usr/lib/*-linux-gnu -maxdepth 2 \( -name libGLX_mesa.so.0 -o -name swrast_dri.so \) -printf '%p ')
    with_gl+=("LD_PRELOAD=$mesa" "ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0")
fi

fail() {
    echo "FAILED: $*"
    tail -n 3 "$work/out" 2>/dev/null || true
    cat "$work/errors" 2>/dev/null || true
    exit 1
}

# eventually COMMAND... tries it until it succeeds, for as long as a very slow machine might need.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        [[ -z $game ]] || kill -0 "$game" 2>/dev/null || fail "the game ended while waiting for: $*"
        sleep 0.05
    done
}

Xvfb -displayfd 3 -screen 0 1920x1200x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
server=$!
eventually test -s "$work/display"
DISPLAY=:$(<"$work/display")
export DISPLAY

find_window() { window=$(xdotool search --onlyvisible --name '^Moonhaul$'); }

start_game() {
    "${with_gl[@]}" "$moonhaul" "$@" >"$work/out" 2>"$work/errors" &
    game=$!
    eventually find_window
    xdotool windowfocus --sync "$window"
}

# Types a line in one burst, as a barcode scanner does.
scan() { xdotool type --delay 0 "/$1"$'\n'; }

has_lines() { (($(wc -l <"$work/out") >= $1)); }

# status_is EXPRESSION asks for the status, and tests it in Python with its fields as names.
status_is() {
    local lines
    lines=$(wc -l <"$work/out")
    scan status
    eventually has_lines $((lines + 1))
    tail -n 1 "$work/out" | "$python" -S -c 'import json, sys; sys.exit(not eval(sys.argv[1], json.load(sys.stdin)))' "$1"
}

expect() { status_is "$1" || fail "expected $1"; }

# The prompt lets go of every key, so a key is held in spells until the status shows its effect.
hold_once() {
    xdotool keydown "$1" sleep 0.4 keyup "$1"
    status_is "$2"
}
hold_until() { eventually hold_once "$@"; }

quit_game() {
    local pid=$game
    scan quit
    wait "$pid" || fail "the game ended with status $?"
    game=''
}
