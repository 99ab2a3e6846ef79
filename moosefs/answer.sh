#!/bin/bash
# Answers a node that keeps copies, or the other master.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/moosefs/common.sh
# shellcheck source=SCRIPTDIR/copies.sh
source "$SCMT_DIR/copies.sh"

# How many copies are still to be made before the caller may delete its own. Any missing chunk may be one of its own.
copies_to_make() {
    count_staying_copies
    [[ $STAYING == *" $SOCAT_PEERADDR "* ]] || echo $((MISSING + (SERVERS > 1 ? SINGLE : 0)))
}

# One node at a time may go away. After a minute, the copies that it has taken with it hold back the others.
give_turn() {
    flock 8
    [[ ! $(find "$RUN/turn" -mmin -1 2>/dev/null) || $(<"$RUN/turn") == "$SOCAT_PEERADDR" ]] || return 0
    echo "$SOCAT_PEERADDR" >"$RUN/turn"
    echo yours
} 8>"$RUN/turn.lock"

read_plan "$OWN_PLAN"
read -r -t 5 question
case $question in
    release) moosefs_release ;;
    single) count_copies && echo "$SINGLE" ;;
    leaving) copies_to_make ;;
    turn) give_turn ;;
    memory) has_enough_memory || echo low ;;
esac
