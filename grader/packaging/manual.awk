# Turns one command's --help into a subsection of the man page.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/`/, "\\(ga", text)
    gsub(/'/, "\\(aq", text)
    gsub(/…/, "...", text)
    return "\\&" text
}

/^Usage:$/ {
    getline
    sub(/^ +/, "")
    print ".SS " escaped($0)
    getline
    next
}

/^(Application )?Options:$/ { in_options = 1; next }

in_options && /^  -/ {
    sub(/^ +/, "")
    match($0, /  +/)
    if ($0 !~ /^-h, --help/) {
        print ".TP\n.B " escaped(substr($0, 1, RSTART - 1))
        print escaped(substr($0, RSTART + RLENGTH))
    }
    next
}

/^$/ { in_options = 0; print ".PP"; next }
/^ / { print ".EX\n" escaped($0) "\n.EE"; next }
{ print escaped($0) }
