# shellcheck shell=bash disable=SC2016
# Types the manual's commands into a terminal on the master.

# manual_commands PAGE...: a line for each command, with its page and the number of its block.
# A block of sh holds only commands. In any other, they follow a "$".
manual_commands() {
    (cd "$LAB/.." && awk '
        FNR == 1 { block = 0 }
        /^ *```/ { inside = !inside; block += inside; shell = /```sh$/; next }
        inside && (shell || sub(/^\$ /, "")) { print FILENAME, block, $0 }' "$@")
}

# follow PAGE TEXT [SED-SCRIPT] <KEYS: runs the first block that has that text and has not run, and stops at a command that fails.
# The script puts in what a reader would, such as a MAC. READER is the account, and TERMINAL_HOST the machine.
follow() {
    local page=$1 block commands host=${TERMINAL_HOST:-master}
    [[ $page == README.md ]] || page=docs/$page.md
    touch "$BATS_FILE_TMPDIR/followed"
    block=$(manual_commands "$page" | grep -F -- "$2" | cut -d ' ' -f 1,2 | grep -vxFf "$BATS_FILE_TMPDIR/followed" -m 1)
    echo "$block" >>"$BATS_FILE_TMPDIR/followed"
    commands=$(manual_commands "$page" | sed -n "s|^$block ||p" | sed "${3-}")
    [[ $commands ]]
    as_one_script <<<"$commands" | put "$host" /run/typed
    on "$host" su - "${READER:-odroid}" -c 'TERM=dumb script --quiet --return --command "stty columns 120 rows 30; bash -ev /run/typed" /dev/null'
}

# The commands after "sudo -iu" are for the shell that it opens.
as_one_script() {
    awk '/^sudo -iu / { print $0, "bash -ev <<\\END\n{"; inner = 1; next } { print } END { if (inner) print "} </dev/null\nEND" }'
}

# save_block PAGE LANGUAGE TEXT PATH: puts the first block of that language that has that text on the master.
save_block() {
    local block
    block=$(awk -v fence='```'"$2" -v text="$3" '
        /^```/ && inside { if (wanted && index(body, text)) { printf "%s", body; exit } inside = 0; next }
        /^```/ { inside = 1; wanted = $0 == fence; body = ""; next }
        inside { body = body $0 "\n" }' "$LAB/../docs/$1.md")
    [[ $block ]]
    put master "$4" <<<"$block"
}

# The pages that have a block which has not been followed.
pages_left() {
    (cd "$LAB/.." && manual_commands README.md docs/{start,tasks,reference}/*.md) | cut -d ' ' -f 1,2 | uniq |
        grep -vxFf "$BATS_FILE_TMPDIR/followed" | cut -d ' ' -f 1 | uniq -c | awk '{ print $2, $1 }'
}
