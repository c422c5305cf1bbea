#!/usr/bin/env bash
# Gradescope runs this for each submission, from the folder that holds source/ and submission/.
set -euo pipefail
cd "$(dirname "$0")"
[[ -d source ]] || cd ..

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mapfile -t options <source/options.txt
[[ ! -f submission_metadata.json ]] || options+=(--submitter=submission_metadata.json)

# Status 1 is a job done. After any other failure there are no results, so that Gradescope reports
# a broken autograder and not a score of 0.
LC_ALL=C source/program/loader --library-path source/program/lib source/program/loopgrade \
    grade --keys source/keys.json --submission submission --out "$scratch" \
    --format gradescope "${options[@]}" || (($? == 1))

mkdir -p results
cp "$scratch/results.json" results/results.json
