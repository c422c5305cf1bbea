# shellcheck shell=bash
# Installs what grader/dev needs: from apt, and from conda-forge into .deps/ what apt lacks.
# Sourced by grader/dev, with the top of the checkout as the working folder.

readonly QUICKJS_VERSION=2025.09.13
readonly OLDEST_NODE=20
readonly COURSE_NODE=24
# Releases of clang-format and clang-tidy disagree, so this one is used where apt has it.
readonly LLVM_VERSION=14

say() {
    printf '\n==> %s\n' "$*" >&2
}

die() {
    printf 'dev: error: %s\n' "$*" >&2
    exit 2
}

have() {
    command -v "$1" >/dev/null
}

# Shows a command's output only if it fails.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    ((status == 0)) || printf '%s\n' "$output" >&2
    return "$status"
}

# Something optional is lacking. With --complete, nothing is optional.
go_without() {
    if [[ -n ${complete:-} ]]; then
        die "$1 $2"
    fi
    printf 'dev: warning: %s %s\n' "$1" "$2" >&2
}

apt_get() {
    local as_root=()
    if ((EUID != 0)); then
        have sudo || die "run as root: apt-get $*"
        as_root=(sudo)
    fi
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq \
        -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300 "$@"
}

# One dead source fails an update, though the others may have all that is needed.
apt_update() {
    apt_get update || true
}

# Whether apt offers the package $1, in version $2 or later.
apt_offers() {
    have apt-get || return 1
    apt-cache show clang-tidy &>/dev/null || apt_update # a new machine has no lists yet
    local version
    version=$(LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    [[ -n $version ]] && dpkg --compare-versions "$version" ge "${2:-0}"
}

# Each argument is a package, or PACKAGE:PROGRAM if that program will do wherever it came from.
need() {
    local wanted package missing=()
    for wanted in "$@"; do
        package=${wanted%:*}
        if [[ $wanted == *:* ]] && have "${wanted#*:}"; then
            continue
        fi
        dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ! have apt-get; then
        go_without "There is no apt here." "You need your system's equivalents of: ${missing[*]}"
        return
    fi
    say "Installing with apt: ${missing[*]}"
    apt_update
    apt_get install -y --no-install-recommends "${missing[@]}"
}

# Makes .deps/$1 hold conda-forge's package $2, which has the file $3. Fails if it cannot.
need_from_conda() {
    local prefix=$PWD/.deps/$1 conda
    [[ ! -e $prefix/$3 ]] || return 0
    for conda in micromamba mamba conda; do
        if have "$conda"; then
            say "Installing with $conda, from conda-forge into .deps/$1: $2"
            rm -rf "$prefix"
            quietly "$conda" create --yes --prefix "$prefix" --override-channels \
                --channel conda-forge "$2"
            return
        fi
    done
    return 1
}

# shellcheck disable=SC2034 # for grader/dev
readonly CONDA_CURE="Put micromamba, mamba or conda on the PATH, and run this again."

need_compiler_and_libraries() {
    need gcc:cc libc6-dev cmake:cmake ninja-build:ninja pkg-config:pkg-config gettext:xgettext \
        libglib2.0-dev libuv1-dev libcjson-dev libarchive-dev libxml2-dev libcsv-dev libyaml-dev \
        libssl-dev libseccomp-dev zlib1g-dev "$@"
}

need_quickjs() {
    if apt_offers libquickjs "$QUICKJS_VERSION"; then
        need libquickjs
    else
        need_from_conda quickjs "quickjs=$QUICKJS_VERSION" lib/quickjs/libquickjs.a
    fi
}

node_major() {
    node --version 2>/dev/null | sed 's/^v\([0-9]*\).*/\1/' | grep . || echo 0
}

# Puts conda-forge's Node first on the PATH.
use_conda_node() {
    need_from_conda node "nodejs=$COURSE_NODE" bin/node && PATH=$PWD/.deps/node/bin:$PATH
}

need_node() {
    if (($(node_major) >= OLDEST_NODE)); then
        return
    fi
    if apt_offers nodejs "$OLDEST_NODE"; then
        need nodejs
    fi
    (($(node_major) >= OLDEST_NODE)) || use_conda_node
}

# Installs what grader/tools/package.json names into .deps/npm, and puts its programs on the PATH.
need_npm_tools() {
    local prefix=$PWD/.deps/npm
    PATH=$PATH:$prefix/node_modules/.bin
    ! cmp --quiet grader/tools/package-lock.json "$prefix/installed.json" || return 0
    have npm || use_conda_node || return
    say "Installing with npm, into .deps/npm: the tools of grader/tools/package.json"
    mkdir -p "$prefix"
    cp grader/tools/package.json grader/tools/package-lock.json "$prefix"
    quietly env --chdir="$prefix" npm ci --ignore-scripts --no-audit --no-fund &&
        cp grader/tools/package-lock.json "$prefix/installed.json"
}

need_actionlint() {
    have actionlint ||
        { need_from_conda actionlint actionlint bin/actionlint && PATH=$PATH:$PWD/.deps/actionlint/bin; }
}

need_browsers() {
    have chromium || have chromium-browser || have google-chrome ||
        if apt_offers chromium; then need chromium; else need chromium-browser; fi
    have firefox-esr || have firefox ||
        if apt_offers firefox-esr; then need firefox-esr; else need firefox; fi
}

# Installs clang-format or clang-tidy, and prints the name of its program.
llvm_tool() {
    local tool=$1-$LLVM_VERSION
    have "$tool" || apt_offers "$tool" || tool=$1
    need "$tool:$tool" && echo "$tool"
}
