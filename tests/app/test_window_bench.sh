#!/usr/bin/env bash
# `bench --window` as users call it, and the cores that software GL is given.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"
cd "$work"

bench=("${with_gl[@]}" "$moonhaul" bench --window --detail off --size 320x180 --frames 3 --json)
"${bench[@]}" --pad birt >timings
(($(grep -c '^{"scene":"window.*"frames":3,' timings) == 8)) || fail "the timings are: $(cat timings)"
! "${bench[@]}" --pad Brit 2>errors || fail "it flew from no pad"
grep -q "'Brit'" errors || fail "it did not name the pad"
! "${bench[@]}" --pad Birt --scenario hop 2>errors || fail "it took two routes"
grep -q 'only one of --scenario and --pad' errors || fail "it did not say why"

start_game --scenario hop --detail off --size 320x180
expect 'state == "landed"'
mapfile -t names < <(grep -ls '^llvmpipe-' "/proc/$game/task/"*/comm)
cores=$("$python" -S -c 'import os; print(len(os.sched_getaffinity(0)))')
if ((${#names[@]} == cores)); then # Mesa makes none for a single core, and has a limit
    sed -n 's/^Cpus_allowed_list:\t//p' "${names[@]/%comm/status}" | sort -u >cores
    (($(grep -cx '[0-9]*' cores) == cores)) || fail "software GL's threads may run on: $(xargs <cores)"
fi
quit_game
