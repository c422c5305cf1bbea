#!/bin/sh
# Fails if a folder includes a header of a later one, or uses a symbol that a later one defines.
# The linker would let both pass. Usage: folder_order.sh NM SOURCES LIBRARIES FOLDER...
set -eu
nm=$1 sources=$2 libraries=$3
shift 3

for folder; do
    echo "folder $folder"
    (cd "$sources" && grep -rH --include='*.[ch]' '^#include "[a-z]*/' "$folder") |
        sed 's,^\([^:]*\):#include "\([a-z]*\)/.*,includes \1 \2,'
    library=$libraries/lib$folder.a
    [ ! -e "$library" ] || "$nm" --extern-only --portability "$library"
done | awk '
    function complain(who, what, owner) {
        printf "error: %s %s, but may use only the folders before it, and %s/ comes after it\n",
            who, what, owner
        failed = 1
    }
    $1 == "folder" && NF == 2 { folder = $2; rank[folder] = ++folders; next }
    $1 == "includes" && NF == 3 { if (!($3 in rank)) complain($2, "includes a header", $3); next }
    $2 == "U" { if (!($1 in defined) && !($1 in user)) user[$1] = folder; next }
    $2 ~ /^[BDRT]$/ {
        defined[$1] = 1
        if ($1 in user && user[$1] != folder) complain(user[$1] "/", "uses " $1, folder)
    }
    END { exit failed }
' >&2
