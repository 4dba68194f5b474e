#!/usr/bin/env bash
exec python3 -B "$(dirname "$0")/camera_cases.py" "$1"
