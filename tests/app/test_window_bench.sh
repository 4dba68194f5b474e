#!/usr/bin/env bash
# `bench --window` as users call it.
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
