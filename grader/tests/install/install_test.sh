#!/usr/bin/env bash
# Usage: install_test.sh BUILD
# Installs loopgrade as users do, from the .deb and from a git URL, and grades a class with each.
set -euo pipefail

checkout=$(readlink -f "$(dirname "$0")/../../..")
build=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "install_test: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || fail "this failed: $*"$'\n'"$(tail -n 40 "$scratch/log")"
}

cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

# The main job, by the program $1 on a copy of the course $2, with no key cached.
grade_class() {
    local course status=0 expected=0
    course=$(mktemp -d -p "$scratch")
    cp -R "$2/exercises" "$2/solutions" "$course"
    (cd "$course" && XDG_CACHE_HOME=$course/cache "$1" grade --format html,csv) >log 2>&1 || status=$?
    [[ $(cached QUICKJS_FOUND) == ON ]] || expected=1 # JavaScript exercises are then ungraded
    ((status == expected)) || fail "$1 grade gave status $status:"$'\n'"$(cat log)"
    cp "$course/reports/report.json" "$3"
}

# The arguments after the prefix are the words typed; the last is the one to complete.
completions() (
    # shellcheck source=grader/packaging/completion.bash
    source "$1/share/bash-completion/completions/loopgrade"
    COMP_WORDS=("$1/bin/loopgrade" "${@:2}")
    COMP_CWORD=$(($# - 1))
    _loopgrade "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
)

expect_completion() {
    local found
    found=$(completions "${@:2}")
    [[ $found == "$1" ]] || fail "'${*:3}' completes to '$found', not '$1'"
}

test_manual() {
    local page option
    page=$(MANWIDTH=200 man --warnings -E ascii -l "$1/share/man/man1/loopgrade.1.gz" 2>log)
    [[ ! -s log ]] || fail "the man page has faults: $(cat log)"
    for option in --replay=STRING --strict --min-score=PERCENT XDG_CACHE_HOME; do
        [[ $page == *"$option"* ]] || fail "the man page lacks $option"
    done
}

# $1 is where it was installed. It is moved first, to a name that needs quoting.
test_installation() {
    local prefix="$1 moved"
    mv "$1" "$prefix"
    grade_class "$prefix/bin/loopgrade" "$prefix/share/loopgrade/course" installed.json
    cmp expected.json installed.json || fail "the installed program gives another report"

    quietly cc -fsyntax-only -I "$prefix/include" "$prefix"/share/loopgrade/course/exercises/*-inside-io/*.c
    test_manual "$prefix"
    expect_completion grade "$prefix" gr
    expect_completion --replay "$prefix" run --rep
    expect_completion html,csv "$prefix" grade --format html,c
    expect_completion hint "$prefix" grade --feedback = h
}

test_package() {
    quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch/package"
    local library
    for library in libuv1 libarchive libxml2; do
        [[ $(dpkg-deb --field package/*.deb Depends) == *$library* ]] || fail "the .deb lacks $library"
    done
    dpkg-deb --extract package/*.deb root
    test_installation "$scratch/root/usr"
}

# The repository is made of the working tree, so that a change is tested before it is committed.
test_clone() {
    quietly git init --bare origin.git
    local git=(git --git-dir=origin.git --work-tree="$checkout")
    quietly "${git[@]}" add --all
    quietly "${git[@]}" -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false \
        commit --no-verify --message Snapshot
    quietly git clone "file://$scratch/origin.git" clone

    quietly env QUICKJS_PREFIX="$(cached QUICKJS_FOUND_IN)" clone/grader/dev build
    quietly cmake --install clone/build --prefix "$scratch/prefix"
    rm -rf clone
    test_installation "$scratch/prefix"
}

grade_class "$build/loopgrade" "$checkout" expected.json
grep -q '"correct"' expected.json || fail "nobody in the sample class has a right answer"
test_package
echo "Installed from the .deb: passed"
test_clone
echo "Installed from a clone: passed"
