#!/bin/bash
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/moosefs/common.sh
# shellcheck source=SCRIPTDIR/copies.sh
source "$SCMT_DIR/copies.sh"

# ask_peer QUESTION
ask_peer() {
    socat -T 5 -t 5 - "TCP:$PEER_IP:$QUESTION_PORT,connect-timeout=1" <<<"$1" 2>/dev/null
}

read_plan "$OWN_PLAN" && find_addresses || exit 0
if ! count_copies; then
    advice="See: journalctl -u 'scmt-shared*'"
    [[ ! $PEER_IP ]] || is_running "$METADATA_SERVER" || ask_peer release >/dev/null ||
        advice="The other master has newer metadata, so start it. If it is gone for good, run: scmt standby end"
    finding 'The replicated /cluster is not served.' "$advice"
    exit
fi

room="It has $(numfmt --to=iec-i --suffix=B "$FREE") free."
more='Add a disk with: scmt install-plugin shared-storage --on NODES'
((MISSING == 0)) || finding "$MISSING chunks of /cluster have no copy in reach, so their files cannot be read." \
    "Start the hosts that keep them. If all have been up for five minutes, the files listed in $UNREADABLE are damaged. Copy a backup over each, or replace its lost part with zeros: mfsfilerepair FILE"
if ((SERVERS < 2)); then
    finding "Only one host keeps the files of /cluster. $room" "Start the others. $more"
elif ((SINGLE > 0)); then
    finding "$SINGLE chunks of /cluster have only one copy. $room" "They are copied again by themselves, if a second host has room. $more"
fi
((FREE * 10 >= SIZE)) || finding "/cluster is almost full. $room" "Delete files. $more"
[[ $PEER_IP ]] || exit 0
[[ $(ss --no-header --tcp state established 'sport = :9419') ]] ||
    finding 'The standby has no current copy of the metadata of /cluster.' "Start it, or see there: journalctl -u 'scmt-shared*'"
[[ $(ask_peer memory) != low ]] ||
    finding 'The standby has too little memory to serve /cluster after a takeover.' 'Replace it with a machine that has 2 GB.'
