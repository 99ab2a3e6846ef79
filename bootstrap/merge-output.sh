#!/bin/bash
# merge-output.sh TREE RUN: a filter for commands.sh, which sends a command's output up the relay tree.
# It prints the output's SHA-256 and its number of pieces, and reads a line from descriptor 5. Unless that is "have", it prints the output too.
# Output that is too short to gain from the tree, or too long to hold, is printed after an empty line.
most=262144 least=256 width=3900

held=$(head -c $most | base64 -w 0)
length=${#held}
if ((length < least * 4 / 3 || length >= most * 4 / 3)) || [[ ! -p $1/in ]]; then
    echo
    base64 --decode <<<"$held"
    exec cat
fi

read -r sum _ < <(base64 --decode <<<"$held" | sha256sum)
echo "$sum $(((length + width - 1) / width))"
# Opened for reading too, so that it does not wait for a relay that has gone.
fold -w $width <<<"$held" | timeout 2 awk -v OFS='\t' -v run="$2" -v sum="$sum" '{ print "output", run, sum, NR, $0, "."; fflush() }' \
    2>/dev/null 1<>"$1/in"
read -r -u 5 answer
[[ $answer == have ]] || base64 --decode <<<"$held"
