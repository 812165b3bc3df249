#!/bin/sh
# Draws the README's two pictures again. They are charts of ordinary reports.
set -eu
images=$(CDPATH='' cd -- "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

"$images/../../sentinel-sim" run equal-down-after --out "$work/run"
"$images/../../sentinel-sim" sweep equal-down-after --out "$work/sweep" \
    --vary nodes.s2.down-after-milliseconds=10000..11000:50 --runs 1000

cp "$work/run/charts/election-1.png" "$images/collision.png"
cp "$work/sweep/charts/rates.png" "$images/sweep.png"
