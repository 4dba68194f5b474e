#!/usr/bin/env bash
# Sits in every cockpit in the real window: looks down, resizes it, and turns the HUD off.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"

mkdir -p "$XDG_CONFIG_HOME/moonhaul"
printf '[settings]\ncamera = cockpit\n' >"$XDG_CONFIG_HOME/moonhaul/settings.ini"
for craft in lm mars-lander classic skiff hauler; do
    printf '[world]\nground = smooth\n[craft]\nname = %s\n[start]\nagl = 0.3\n' "$craft" >"$work/seat.ini"
    start_game --scenario "$work/seat.ini" --size 480x270
    xdotool keydown r sleep 0.3 keyup r windowsize "$window" 400 400
    [[ $craft != hauler ]] || xdotool key n
    eventually status_is 't > 1.5'
    quit_game
    [[ ! -s $work/errors ]] || fail "the game complained in the $craft"
done
grep -q '^panel = off' "$XDG_CONFIG_HOME/moonhaul/settings.ini" || fail "N did not turn the HUD off"
