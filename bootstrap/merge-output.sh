#!/bin/bash
# merge-output.sh TREE RUN: a filter for commands.sh, which sends a command's output up the relay tree.
# It prints the output's SHA-256 and its number of pieces, and reads a line from descriptor 5. Unless that is "have", it prints the output too.
# Output that is too short to gain from the tree, too long to hold or slow to come is printed after an empty line.
most=$((262144 * 4 / 3)) least=$((256 * 4 / 3)) width=3900
held='' ended=false

# Not a here-string, which needs room on a disk.
output() {
    printf %s "$held" | base64 --decode
}

# It waits a second in all, because a node that dies loses what it holds.
for ((pauses = 0; pauses < 50 && ${#held} <= most; )); do
    if [[ ! $held ]] || read -r -t 0; then
        piece=$(dd bs=64k count=1 status=none | base64 -w 0)
        [[ $piece ]] || { ended=true && break; }
        held+=$piece
    else
        sleep 0.02
        ((++pauses))
    fi
done

if ! $ended || ((${#held} < least)) || [[ ! -p $1/in ]]; then
    echo
    output
    exec cat
fi

# Each piece had its own padding.
held=$(output | base64 -w 0)
read -r sum _ < <(output | sha256sum)
echo "$sum $(((${#held} + width - 1) / width))"
# The pipe is opened for reading too, so that this does not wait for a relay that has gone.
# shellcheck disable=SC2016
printf %s "$held" | fold -w $width |
    timeout 2 awk -v OFS='\t' -v run="$2" -v sum="$sum" '{ print "output", run, sum, NR, $0, "."; fflush() }' 2>/dev/null 1<>"$1/in"
read -r -u 5 answer
[[ $answer == have ]] || output
