#!/usr/bin/env bash
# Sits in every cockpit in the real window: looks around, resizes it, and lands the hauler with the HUD off.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"

mkdir -p "$XDG_CONFIG_HOME/moonhaul"
printf '[settings]\ncamera = cockpit\n' >"$XDG_CONFIG_HOME/moonhaul/settings.ini"
for craft in hauler lm mars-lander classic skiff; do
    printf '[world]\nground = smooth\n[craft]\nname = %s\n' "$craft" >"$work/$craft.ini"
done
printf 'hover = on\n[start]\nagl = 1.5\n' >>"$work/hauler.ini"

start_game --scenario "$work/hauler.ini" --size 480x270
xdotool key n keydown r sleep 0.5 keyup r windowsize "$window" 400 400
hold_until z 'state == "landed"'
for craft in "lm Apollo LM" "mars-lander Mars lander" "classic Classic" "skiff Skiff"; do
    scan "scenario $work/${craft%% *}.ini"
    eventually status_is "craft == '${craft#* }'"
    xdotool keydown KP_Right sleep 0.3 keyup KP_Right
done
quit_game
grep -q '^panel = off' "$XDG_CONFIG_HOME/moonhaul/settings.ini" || fail "N did not turn the HUD off"
[[ ! -s $work/errors ]] || fail "the game complained"
