#!/usr/bin/env bash
# A replay is written as frames, or streamed.
# shellcheck source=tests/app/window.sh
source "$(dirname "$0")/window.sh"
cd "$work"

printf 'autopilot to\nwait 6\n' | "$moonhaul" sim --scenario hop --detail off --record hop.rec
film=("${with_gl[@]}" "$moonhaul" replay hop.rec --detail off --size 160x90)
"${film[@]}" -o frames --fps 0.5
[[ $(echo frames/*) == $(echo frames/frame-00000{0..3}.png) ]] || fail "6 s at a frame in 2 gave: $(echo frames/*)"
! cmp -s frames/frame-000000.png frames/frame-000003.png || fail "the craft does not move"

"${film[@]}" -o - --from 5 --to 5.5 --fps 4 --camera pad --hud >stream
[[ $(head -n 3 stream | xargs) == 'P6 160 90 255' ]] || fail "the stream is not of pixmaps"
(($(wc -c <stream) == 3 * (14 + 160 * 90 * 3))) || fail "the stream has $(wc -c <stream) bytes"

! "${film[@]}" -o late --from 7 2>errors || fail "it began after the end"
grep -q 'after the last frame, at 6.00 s' errors || fail "it did not say where the end is"
