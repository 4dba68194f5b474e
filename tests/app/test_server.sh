#!/usr/bin/env bash
# A second argument is the number of times that the server is killed.
exec python3 -B "$(dirname "$0")/server_cases.py" "$1" "${2:-3}"
