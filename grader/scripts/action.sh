#!/usr/bin/env bash
# The one step of action.yml, which passes its inputs as INPUT_* variables.
set -euo pipefail

top=$(dirname "$(readlink -f "$0")")/../..
scratch=$(mktemp -d "$RUNNER_TEMP/loopgrade.XXXXXX")

keys_suffice() { [[ -n $INPUT_KEYS ]] && ! grep -q '"ask": *"code"' "$keys"; }
keys=$(realpath -m -- "${INPUT_KEYS:-.}")

# Exported keys need no QuickJS, which would take the longest to get, unless they ask for code.
build() (
    cd "$top"
    # shellcheck source=grader/scripts/setup.sh
    source grader/scripts/setup.sh
    need_compiler_and_libraries jq:jq
    keys_suffice || need_quickjs ||
        go_without "Without QuickJS, only C exercises run." "Export the keys, and set the input keys."
    cmake -S . -B "$scratch/build" -G Ninja -DLOOPGRADE_TESTS=OFF
    cmake --build "$scratch/build" --target loopgrade
)

program=$INPUT_PROGRAM
if [[ -z $program ]]; then
    echo '::group::Build loopgrade'
    build
    echo '::endgroup::'
    program=$scratch/build/loopgrade
fi

options=(--submission="$INPUT_SUBMISSION" --feedback="$INPUT_FEEDBACK"
    --min-score="$INPUT_MIN_SCORE" --format="github,$INPUT_FORMAT" --out="$scratch/reports")
[[ -z $INPUT_KEYS ]] || options+=(--keys="$INPUT_KEYS")
[[ -z $INPUT_STUDENT ]] || options+=(--student="$INPUT_STUDENT")
[[ -z $INPUT_ONLY ]] || options+=(--only="$INPUT_ONLY")
[[ -z ${INPUT_LOCALE:-} ]] || options+=(--locale="$INPUT_LOCALE")

status=0
"$program" grade "${options[@]}" -- "$INPUT_COURSE" || status=$?
if ((status <= 1)); then
    jq --raw-output '.students[0] | "score=\(.score // "")", "max-score=\(.max_score)"' \
        "$scratch/reports/report.json" >>"$GITHUB_OUTPUT"
    echo "reports=$scratch/reports" >>"$GITHUB_OUTPUT"
fi
exit "$status"
