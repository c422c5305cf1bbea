# Bash completion for loopgrade. Commands and options are read from its --help.

_loopgrade_values() {
    case $1 in
    --feedback) echo format score hint full ;;
    --accept-suggested) echo full all ;;
    --format)
        if [[ ${COMP_WORDS[1]} == export ]]; then
            echo keys gradescope moodle qti
        else
            echo html csv junit github gradescope moodle
        fi
        ;;
    --node-version) echo 20 22 24 26 ;;
    --catches) "$2" new --help | sed -n '/^Misconceptions:/,/^$/s/^  //p' ;;
    --date-order) echo dmy mdy ;;
    --locale) echo en vi ;;
    --ask) echo code ;;
    --language) echo js c ;;
    --visibility) echo visible after_due_date after_published hidden ;;
    new) echo course exercise ;;
    esac
}

_loopgrade() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 choices
    # Bash splits --option=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
        choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
        [[ $word != -* ]] || choices='--help --version'
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    else
        choices=$(_loopgrade_values "$previous" "$program")
    fi
    # The last item of a list such as html,csv is the one to complete.
    local before=${word%"${word##*,}"}
    mapfile -t COMPREPLY < <(compgen -P "$before" -W "$choices" -- "${word##*,}")
}

complete -o default -F _loopgrade loopgrade
