#!/bin/sh
# Draws the README's pictures again. Two are charts of ordinary reports, and a test in Chromium takes the third.
set -eu
images=$(CDPATH='' cd -- "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

"$images/../../sentinel-sim" run equal-down-after --out "$work/run"
"$images/../../sentinel-sim" sweep equal-down-after --out "$work/sweep" \
    --vary nodes.s2.down-after-milliseconds=10000..11000:50 --runs 1000

cp "$work/run/charts/election-1.png" "$images/collision.png"
cp "$work/sweep/charts/rates.png" "$images/sweep.png"

cd "$images/../.."
mvn -B -q verify -Pintegration -Dquick -pl playground -am -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false \
    -Dit.test='LessonsIT#eachLesson*' -Dfailsafe.failIfNoSpecifiedTests=false
cp playground/target/playground.png "$images/playground.png"
