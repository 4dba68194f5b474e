#!/usr/bin/env bash
# `render` and `bench` as users call them.
set -euo pipefail
moonhaul=$1/moonhaul
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# refuses STATUS MESSAGE ARGUMENT...
refuses() {
  local expected=$1 message=$2 status=0
  shift 2
  "$moonhaul" "$@" 2>error.txt || status=$?
  if [ "$status" != "$expected" ] || ! grep -qF -- "$message" error.txt; then
    echo "moonhaul $* gave status $status and: $(cat error.txt)"
    exit 1
  fi
}

# The depth file's last row is the picture's top, which is sky; straight down, the middle is the height given.
view=(--at '-20,-35.5' --agl 500 --size 65x41 --detail off)
"$moonhaul" render -o level.png --depth level.pfm "${view[@]}" --pitch -5
[ "$(head -n 3 level.pfm | tr '\n' ' ')" = "Pf 65 41 -1.0 " ]
[ "$(tail -c 4 level.pfm | od -An -f | xargs)" = 0 ]
"$moonhaul" render -o down.png --depth down.pfm "${view[@]}" --pitch=-90 --threads 1
od -An -f -j $((14 + (65 * 41 - 1) * 2)) -N4 down.pfm | awk '{ exit !($1 > 498 && $1 < 502) }'
"$moonhaul" render -o again.png "${view[@]}" --pitch -90 --threads 3
cmp down.png again.png
"$moonhaul" render -o - "${view[@]}" --pitch -90 | cmp - down.png
"$moonhaul" render -o again.png --depth - "${view[@]}" --pitch -90 | cmp - down.pfm
[ ! -e ./- ]

# A linear picture has 16 bits, of which it uses more than 8, and each step of exposure doubles them.
for ev in 4 5; do
  "$moonhaul" render -o "linear$ev.png" --linear --exposure $ev "${view[@]}" --pitch -40 --detail on
  gdal_translate -q -b 2 -of XYZ "linear$ev.png" "linear$ev.txt"
done
paste linear4.txt linear5.txt | awk '($6 - 2 * $3) ^ 2 > 1 { bad = 1 } !seen[$3]++ { n++ } END { exit bad || n < 256 }'
"$moonhaul" render -o again.png "${view[@]}" --pitch -90 --exposure -3
if cmp -s down.png again.png; then exit 1; fi

refuses 2 "name the picture" render
refuses 2 "need --shading lit" render -o x.png --linear --shading albedo
refuses 2 "--exposure" render -o x.png --exposure 50
refuses 2 "x.tif: that format is not written" render -o x.tif
refuses 2 "must end in .pfm" render -o x.png --depth x.tif
refuses 2 "x.png" render -o x.png --depth ./x.png
refuses 2 "-" render -o - --depth -
refuses 2 "--size takes WxH" render -o x.png --size 9000x10
refuses 2 "not both" render -o x.png --alt 1 --agl 1
refuses 2 "--isa takes" render -o x.png --isa mmx
refuses 2 "--sun" render -o x.png --sun 95,0
refuses 1 "under the ground" render -o x.png --at 5.4,-158.6 --alt 0
refuses 1 "nowhere/x.png" render -o nowhere/x.png "${view[@]}"
refuses 1 "absent.pack" render -o x.png --terrain absent.pack
[ ! -e x.png ]

"$moonhaul" bench "${view[@]}" --frames 3 --json >before.json
for field in scene width height threads isa frames median_ms p99_ms max_ms peak_rss_mb cpu version; do
  grep -q "\"$field\":" before.json
done
grep -q '"frames":3,.*"sharp_share":1,' before.json
"$moonhaul" bench "${view[@]}" --frames 3 --compare before.json --plot times.svg >table.txt
grep -Eq '^turn +65x41 .*x$' table.txt
grep -q '</svg>' times.svg
"$moonhaul" bench orbit-cold --size 64x36 --frames 2 --json >cold.json
grep -q '"scene":"orbit-cold"' cold.json
# The race: the textbook, then the renderer on one thread and on those asked for, with all its tiles.
"$moonhaul" bench race --size 64x36 --frames 2 --threads 2 --json >race.json
[ "$(wc -l <race.json)" = 3 ]
sed -n 1p race.json | grep -q '"scene":"textbook","width":64,"height":36,"threads":1,.*"frames":2,'
for threads in 1 2; do
  sed -n "$((threads + 1))p" race.json |
    grep -q "\"scene\":\"race\",.*\"threads\":$threads,.*\"sharp_share\":1,.*\"ratio\":[0-9]"
done
# Every kind of scene asks for depth and has detail down to centimetres, as the game does, unless told not to.
small=(--size 64x36 --frames 2 --threads 2 --json)
"$moonhaul" bench flight orbit low-rest warp-stream "${small[@]}" >scenes.json
grep -q '"scene":"flight",.*"frames_per_s":[0-9]' scenes.json
as_played='"depth_share":(0\.[0-9]*[1-9]|1),"finest_cell_m":0\.0'
[ "$(cat race.json cold.json scenes.json | grep -Ec "$as_played")" = 7 ]
[ "$("$moonhaul" bench orbit --detail off "${small[@]}" | grep -Ec "$as_played")" = 0 ]
refuses 2 "no scene is called 'hoover'; there are hover" bench hoover
refuses 2 "give --at too" bench hover --pitch -90
refuses 1 "table.txt: result 1 is not one" bench hover --compare table.txt
