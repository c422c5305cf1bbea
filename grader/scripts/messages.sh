#!/usr/bin/env bash
# Keeps the catalogues of grader/locales in step with the texts that the source marks.
#
#   messages.sh          updates each catalogue, and lists what it has yet to translate
#   messages.sh FILE.po  likewise, first taking FILE's translations into the catalogue of that name
#   messages.sh --check  changes nothing, and fails on a missing, stale or damaged message
#
# Catalogues are sorted, unwrapped and free of line numbers, so that changes to them merge.
set -euo pipefail
export LC_ALL=C.UTF-8
given=${1:-}
[[ -z $given || $given == --check ]] || given=$(readlink -e "$given")
cd "${LOOPGRADE_SOURCE:-$(dirname "$(readlink -f "$0")")/..}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sources() {
    find . -path ./tests -prune -o -type f \( "$@" \) -print0 | sort -z
}

# The marked texts of templates, and the words of an answer, as calls that xgettext knows.
other_marks_as_c() {
    # shellcheck disable=SC2016 # Perl's
    sources -path '*/assets/*' -o -name '*.[ch]' | xargs -0 perl -0777 -ne '
        sub literal { "\"" . (shift =~ s/["\\]/\\$&/gr =~ s/\n/\\n/gr) . "\"" }
        print "pgettext(\"answer\", $1);\n" while /\bANSWER_WORD\((".*?")\)/g;
        while ($ARGV =~ m{/assets/} && m[\{\{_(\w*)\}\}(.*?)\{\{/_\}\}]gs) {
            my ($call, $text) = ($1 ? "ngettext" : "gettext", $2);
            print "/* xgettext:no-c-format */\n$call(",
                join(", ", map { literal $_ } split /\{\{\|\}\}/, $text), ");\n";
        }'
}

extract() {
    other_marks_as_c >"$work/marks.c"
    sources -name '*.[ch]' | xargs -0 xgettext --from-code=UTF-8 --no-location --force-po \
        --add-comments=TRANSLATORS -k_ -kN_ -ktranslate_plural:1,2 \
        -kSENTENCE:2 -kCOUNTED:2,3 -o "$work/messages.pot" "$work/marks.c"
    sed -i '/^"POT-Creation-Date:/d; s/charset=CHARSET/charset=UTF-8/' "$work/messages.pot"
}

# Prints the catalogue $1 with just the messages that the source has now.
updated() {
    msgmerge --quiet --no-fuzzy-matching --force-po -o - "$1" "$work/messages.pot" |
        msgattrib --no-obsolete --force-po | msgcat --sort-output --no-wrap --force-po -
}

# Lists the translations whose {{tags}}, markup or double quotes are not their original's.
damaged() {
    # shellcheck disable=SC2016 # Perl's
    msgcat --no-wrap "$1" | perl -00 -ne '
        sub marks { join " ", sort(shift =~ /\{\{.*?\}\}|<\/?\w+|\\"/g) }
        s/"\n"//g;
        my @originals = map { marks $_ } /^msgid(?:_plural)? "(.+)"$/gm or next;
        for my $form (/^msgstr\S* "(.+)"$/gm) {
            next if grep { $_ eq marks $form } @originals;
            print "# The tags differ:\n$_";
        }'
}

unfinished() {
    { msgattrib --untranslated --no-wrap "$1" && msgattrib --only-fuzzy --no-wrap "$1"; } |
        perl -00 -ne 'print unless /^msgid ""\nmsgstr/m'
    damaged "$1"
}

extract
status=0
for catalogue in locales/*.po; do
    cp "$catalogue" "$work/old.po"
    if [[ ${given##*/} == "${catalogue##*/}" ]]; then
        { sed '/^$/q' "$catalogue" && echo && cat "$given"; } >"$work/given.po"
        msgcat --use-first --force-po -o "$work/old.po" "$work/given.po" "$catalogue"
    fi
    updated "$work/old.po" >"$work/new.po"
    unfinished "$work/new.po" >"$work/faults"
    if [[ $given == --check ]]; then
        msgmerge --quiet --no-fuzzy-matching --no-wrap -o - "$catalogue" "$work/messages.pot" |
            sed -n 's/^#~ msgid /# Stale: /p' >>"$work/faults"
    else
        cp "$work/new.po" "$catalogue"
    fi
    if [[ -s $work/faults ]]; then
        echo "# grader/$catalogue needs these; see docs/languages.md."
        cat "$work/faults"
        status=1
    fi
done
exit $status
