#!/bin/bash
# Moves the replicated files back to this master's disk. Then the copies are deleted on every host.
# shellcheck source=SCRIPTDIR/servers.sh
source /usr/share/scmt/moosefs/servers.sh
# shellcheck source=SCRIPTDIR/copies.sh
source "$SCMT_DIR/copies.sh"
# shellcheck source=SCRIPTDIR/move.sh
source "$SCMT_DIR/move.sh"

INCOMING=.scmt-incoming

await_all_files() {
    for _ in {1..30}; do
        count_copies && ((MISSING == 0)) && return
        sleep 1
    done
    fail "/cluster cannot move back, as some of its files are out of reach. See: scmt doctor master"
}

# What was written to the plain folder since the files moved in is kept, for root to look at.
put_in_place() {
    local aside=/cluster/.scmt-set-aside-$EPOCHSECONDS
    under_the_mount install -d -m 700 "$aside"
    under_the_mount find /cluster/ -mindepth 1 -maxdepth 1 ! -name "$INCOMING" ! -name "${aside##*/}" ! -name lost+found ! -name aquota.user \
        -exec mv --target-directory "$aside" {} +
    under_the_mount rmdir "$aside" 2>/dev/null || echo "The plain /cluster was not empty. What it held is now in $aside."
    under_the_mount find "/cluster/$INCOMING/files" -mindepth 1 -maxdepth 1 -exec mv --target-directory /cluster/ {} +
    under_the_mount rmdir "/cluster/$INCOMING"{/files,}
    under_the_mount sync --file-system /cluster/
}

move_files_out() {
    local needed copied
    require_no_jobs
    await_all_files
    delete_old_files
    under_the_mount install -d -m 700 "/cluster/$INCOMING"
    needed=$(with_both du --summarize "$REPLICATED" | cut -f 1)
    copied=$(under_the_mount du --summarize "/cluster/$INCOMING" | cut -f 1)
    require_room $((needed - copied + 512 * 1024)) /cluster/ 'Make room there, or set shared.mode to replicated again.'
    copy_files "$REPLICATED" "$PLAIN/$INCOMING/files" || (($? == 24))
    require_no_jobs
    trap '[[ $PHASE == retired ]] || export_to_hosts rw' EXIT
    export_to_hosts ro
    copy_and_check "$REPLICATED" "$PLAIN/$INCOMING/files"
    put_in_place
}

! stands_by && read_active_plan || exit 0
[[ $PHASE != filling || $FILLER == "$(</etc/machine-id)" || $MASTERS != *,* ]] || fail "$OTHER_WAS_FILLING"
[[ $PHASE != serving ]] || move_files_out
PHASE=retired
write_durably "$PLAN" < <(plan_text)
rm -f "$SCMT_STATE_DIR/export/moosefs-id"
[[ -e $OWN_PLAN ]] || exit 0
systemctl stop scmt-shared.service
carry_out_plan
systemctl start scmt-shared.service
systemctl try-restart scmt-disk-shares.service 2>/dev/null || true
