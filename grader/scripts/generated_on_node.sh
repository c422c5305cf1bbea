#!/usr/bin/env bash
# Makes an exercise with 24 variants for each seed, and runs all 25 programs on a real Node. Their
# reference answers list every order of their keys, so Node must print one of those.
#
# usage: generated_on_node.sh LOOPGRADE NODE FIRST_SEED LAST_SEED
set -euo pipefail

loopgrade=$(realpath "$1") node=$2
course=$(mktemp -d)
trap 'rm -rf "$course"' EXIT
mkdir "$course/exercises"
export XDG_CACHE_HOME=$course/cache
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS FORCE_COLOR
read -rd '' -a ids < <("$loopgrade" new --help | sed -n '/^Misconceptions:/,/^$/s/^  //p') || true

programs=0 outside=0
try() {
    local printed orders
    printed=$("$node" "$1"/exercise.*js)
    orders=$(<"$2")
    programs=$((programs + 1))
    if [[ $'or\n'$orders$'\nor' != *$'or\n'"$printed"$'\nor'* ]]; then
        outside=$((outside + 1))
        cat "$1"/exercise.*js
        printf 'Node printed:\n%s\n\n' "$printed"
    fi
}

for ((seed = $3; seed <= $4; seed++)); do
    catches=${ids[seed % ${#ids[@]}]},${ids[seed * seed / 7 % ${#ids[@]}]}
    options=(--catches "$catches" --lines $((6 + seed % 4)) --count 24 --seed "$seed")
    if ((seed % 4 == 0)) || [[ $catches =~ always|io-before ]]; then
        options+=(--races)
    fi
    "$loopgrade" new exercise "$seed" "$course" "${options[@]}" >/dev/null
    try "$course/exercises/$seed" "$course/solutions/reference/$seed.txt"
    for variant in "$course/exercises/$seed"/variants/*; do
        try "$variant" "$variant/reference.txt"
    done
done
echo "Node $("$node" --version) ran $programs programs, and $outside printed outside their keys."
((outside == 0))
