#!/bin/bash
# Moves the replicated files back to this master's disk. Then the copies are deleted on every host.
# shellcheck source=SCRIPTDIR/servers.sh
source /usr/share/scmt/moosefs/servers.sh
# shellcheck source=SCRIPTDIR/copies.sh
source "$SCMT_DIR/copies.sh"
# shellcheck source=SCRIPTDIR/move.sh
source "$SCMT_DIR/move.sh"

await_all_files() {
    for _ in {1..30}; do
        count_copies && ((MISSING == 0)) && return
        sleep 1
    done
    fail "/cluster cannot move back, as some of its files are out of reach. See: scmt doctor master"
}

move_files_out() {
    local options=()
    require_no_jobs
    await_all_files
    # Old files that were never deleted must not come back to life.
    if [[ -e $HOME_FOLDER/old-files-checked ]]; then
        mv "$HOME_FOLDER"/old-files-{checked,kept}
    fi
    if [[ -e $HOME_FOLDER/old-files-kept ]]; then
        options=(--delete)
    else
        require_room "$(du --summarize /cluster/ | cut -f 1)" /cluster/ 'Make room there, or set shared.mode to replicated again.'
        # A later try finds this one's files there.
        [[ $(under_the_mount find /cluster/ -mindepth 1 ! -type d ! -name aquota.user -print -quit) ]] || touch "$HOME_FOLDER/old-files-kept"
        [[ ! -e $HOME_FOLDER/old-files-kept ]] || options=(--delete)
    fi
    copy_files "$RUN/replicated" /cluster "${options[@]}" || (($? == 24))
    require_no_jobs
    trap '[[ $PHASE == retired ]] || export_to_hosts rw' EXIT
    export_to_hosts ro
    copy_and_check "$RUN/replicated" /cluster "${options[@]}"
    under_the_mount sync --file-system /cluster/
}

! stands_by && read_active_plan || exit 0
[[ $PHASE != serving ]] || move_files_out
PHASE=retired
write_durably "$PLAN" < <(plan_text)
rm -f "$SCMT_STATE_DIR/export/moosefs-id"
[[ -e $OWN_PLAN ]] || exit 0
systemctl stop scmt-shared.service
carry_out_plan
systemctl start scmt-shared.service
systemctl try-restart scmt-disk-shares.service 2>/dev/null || true
