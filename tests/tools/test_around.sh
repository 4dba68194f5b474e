#!/usr/bin/env bash
[[ -x $1/moonhaul-terrain ]] || exit 77
exec python3 -B "$(dirname "$0")/around_cases.py" "$1"
