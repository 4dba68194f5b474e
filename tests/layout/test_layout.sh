#!/usr/bin/env bash
exec python3 -B "$(dirname "$0")/layout_cases.py" "$1"
