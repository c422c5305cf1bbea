#!/bin/sh
# Usage: manual.sh PROGRAM OUTPUT
# Writes the man page, and OUTPUT.gz. The commands' part comes from --help, so it cannot go stale.
set -eu
program=$1 output=$2

commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
version=$("$program" --version | sed -n 1p)
{
    sed "s/@VERSION@/$version/; /^@COMMANDS@/,\$d" manual.roff
    for command in $commands; do
        help=$("$program" "$command" --help)
        printf '%s\n' "$help" | awk -f manual.awk
    done
    sed '1,/^@COMMANDS@/d' manual.roff
} >"$output"
gzip -9 --no-name <"$output" >"$output.gz"
