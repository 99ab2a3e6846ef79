#!/bin/bash
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/moosefs/common.sh
# shellcheck source=SCRIPTDIR/copies.sh
source "$SCMT_DIR/copies.sh"
# shellcheck source=SCRIPTDIR/metadata.sh
source "$SCMT_DIR/metadata.sh"

# ask_peer QUESTION
ask_peer() {
    socat -T 5 -t 5 - "TCP:$PEER_IP:$QUESTION_PORT,connect-timeout=1" <<<"$1" 2>/dev/null
}

how_to_serve() {
    local folder='' lines=''
    ! read_record || { folder=$HOME_FOLDER/metadata/$TERM_NAME && lines=$(damaged_lines "$folder"); }
    if [[ $lines ]]; then
        echo "The disk has damaged its log of changes.${PEER_IP:+ Start the other master, whose copy can mend it.}" \
            "To go on without the later changes, at most an hour's, run: sudo sed -i '${lines%,*},\$d' $folder/changelog.0.mfs"
    elif [[ ! $PEER_IP ]] || is_running "$METADATA_SERVER" || ask_peer release >/dev/null; then
        echo "See: journalctl -u 'scmt-shared*'"
    else
        echo 'The other master has newer metadata, so start it. If it is gone for good, run: scmt standby end'
    fi
}

read_plan "$OWN_PLAN" && find_addresses || exit 0
if ! count_copies; then
    finding 'The replicated /cluster is not served.' "$(how_to_serve)"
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
