#!/usr/bin/env bash
# moonhaul tune: repeatable on any number of threads, better on fresh starts, and loaded by the game.
set -euo pipefail
moonhaul=$1/moonhaul
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data

fail() {
  echo "$1" >&2
  exit 1
}

cat >"$work/approach.ini" <<'END'
[scenario]
title = Approach
[world]
body = moon
ground = smooth
[pad Field]
at = 0, 0
[craft]
name = lm
[start]
pad = Field
short_m = 300
agl = 100
forward = 15
fuel = 1000
[goal]
pad = Field
END

tune() { "$moonhaul" tune "$work/approach.ini" --generations 3 --population 6 --starts 1 --seed 5 --json "$@"; }
# Prints the fuel that is left after the scenario's own start, which no tuning was evolved on.
fuel_left() {
  printf 'autopilot to Field\nwait until down\nstatus\n' | "$moonhaul" sim --scenario "$work/approach.ini" |
    sed -n '/"state":"landed"/s/.*"fuel_kg":\([0-9]*\).*/\1/p'
}

standard=$(fuel_left)
tune --threads 1 -o "$work/one.ini" >/dev/null
[[ $(fuel_left) == "$standard" ]] || fail "-o also changed the game's own tuning"
tune --threads 3 | grep -q '"tuned":{"flown":2,"landed":2' || fail "the tuned autopilot did not land"
cmp "$work/one.ini" "$XDG_CONFIG_HOME/moonhaul/autopilot/apollo-lm.ini"
(($(fuel_left) > standard)) || fail "the tuned autopilot saved no fuel"
tune --aim soft -o "$work/soft.ini" | grep -q '"tuned":{[^}]*"touchdown":0\.[0-5]' || fail "the landing is not soft"

refused() {
  local message=$1
  shift
  if "$moonhaul" tune "$@" 2>"$work/error"; then fail "tune $* succeeded"; fi
  grep -qF "$message" "$work/error" || fail "tune $*: $(cat "$work/error")"
}
refused "different craft (Apollo LM and Mars lander)" "$work/approach.ini" mars-1
refused "no pad to fly to" free
refused "the nearest is 'lm'" --craft lem
