#!/usr/bin/env bash
# A newcomer's first delivery in the real window, from the title screen to the next job, and back after a kill.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"

start_game --size 480x270
expect 'pad == "Purbach" and cargo_kg > 0'
hold_until space 'state == "running"'
scan 'warp 8'
hold_until shift+g 'autopilot != "off" and agl_m > 10'
scan 'wait until down'
expect 'pad == "Purbach Garden" and hauled_kg > 0 and cargo_kg == 0'

scan 'wait 10'
expect 'state == "landed"' # the lift is down, and the depot is open
enter_takes_a_job() {
    sleep 0.3 # or Enter would be taken for the end of the last scan
    xdotool key Return
    status_is 'cargo_kg > 0'
}
eventually enter_takes_a_job

kill "$game"
wait "$game" || fail "a polite kill ended it with status $?"
[[ $(echo status | "$moonhaul" sim --career Pilot) == *'"pad":"Purbach '* ]] || fail "the career was not saved"
