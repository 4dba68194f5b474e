#!/usr/bin/env bash
exec python3 -B "$(dirname "$0")/sim_cases.py" "$1" Career
