#!/bin/bash
# Keeps this master's part running: the metadata server while it is active, and otherwise a follower of the other's.
# shellcheck source=SCRIPTDIR/servers.sh
source /usr/share/scmt/moosefs/servers.sh
# shellcheck source=SCRIPTDIR/metadata.sh
source "$SCMT_DIR/metadata.sh"
# shellcheck source=SCRIPTDIR/copies.sh
source "$SCMT_DIR/copies.sh"
# shellcheck source=SCRIPTDIR/move.sh
source "$SCMT_DIR/move.sh"
# shellcheck source=SCRIPTDIR/missing-chunks.sh
source "$SCMT_DIR/missing-chunks.sh"

listeners=()

# listen PORT SCRIPT: the firewall decides who may connect.
listen() {
    socat -t 60 "TCP-LISTEN:$1,reuseaddr,fork,max-children=16" "EXEC:bash $SCMT_DIR/$2" &
    listeners+=($!)
}

# all_run PID...
all_run() {
    local pid
    for pid; do kill -0 "$pid" || return; done
}

stop_listening() {
    ((${#listeners[@]} == 0)) || kill "${listeners[@]}"
    listeners=()
}

# On the active master, steps do this.
follow_plan() {
    stands_by && read_plan "$PLAN" || return 0
    [[ $PHASE != retired || -e $OWN_PLAN ]] || return 0
    [[ -e $RUN/carried-out && $(<"$RUN/carried-out") == "$(plan_text)" ]] || ! find_addresses || carry_out_plan
}

# The chunk servers get half a minute to write the last checksums.
delete_old_files_if_safe() {
    [[ $PHASE == serving && $(find "$HOME_FOLDER/old-files-checked" -mmin +0.5 2>/dev/null) ]] &&
        count_copies && ((SERVERS > 1 && SINGLE + MISSING == 0)) && has_checked_files || return 0
    echo 'Every file has two copies. Deleting the old files, which lie under the mount.'
    delete_old_files
}

# Counting and deleting can take long, and must not delay a takeover.
watch_copies() {
    while :; do
        if read_plan "$OWN_PLAN" && is_running "$CHUNKSERVER"; then
            write_metrics
            delete_old_files_if_safe
        fi
        sleep 15
    done
}

mkdir -p "$RUN"
# After an upgrade, the set-up may differ.
! stands_by || rm -f "$RUN/carried-out"
watch_copies &
watchers=($!)
watch_missing_chunks &
watchers+=($!)
next_record=0
while all_run "${watchers[@]}" "${listeners[@]}"; do
    follow_plan
    if read_plan "$OWN_PLAN" && [[ -e $SHARED_SETTINGS ]] && find_addresses; then
        ((${#listeners[@]})) || { listen "$QUESTION_PORT" answer.sh && listen "$METADATA_PORT" send-metadata.sh; }
        if stands_by; then follow_metadata; else serve_metadata; fi
        ((SECONDS < next_record)) || { next_record=$((SECONDS + 10)) && record_version; }
    else
        stop_listening
        [[ -e $OWN_PLAN ]] || sleep 4
    fi
    sleep 1
done
fail 'A part of this service has ended.'
