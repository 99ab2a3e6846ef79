# shellcheck shell=bash disable=SC2034,SC2153
# Moves MooseFS's metadata server with the lease. The free MooseFS has no failover of its own.
#
# A term lasts as long as one master serves, across its restarts. Its folder on that master is the original, which is
# synced with each change. The other master follows it in a folder of the same name. The record, which SCMT copies to
# both, names the current term and a version that it has reached. So an older or a diverged folder is never served.
# shellcheck source=SCRIPTDIR/change-logs.sh
source "$SCMT_DIR/change-logs.sh"
# shellcheck source=SCRIPTDIR/replay.sh
source "$SCMT_DIR/replay.sh"

RECORD=$SCMT_STATE_DIR/standby/moosefs-term
_pause=0 _next_start=0

# Sets TERM_NAME and LEAST_VERSION. Fails if this file system has no record.
read_record() {
    local id
    [[ -e $RECORD ]] && read -r id TERM_NAME LEAST_VERSION <"$RECORD" && [[ $id == "$ID" ]]
}

# write_record TERM VERSION
write_record() {
    [[ $(cat "$RECORD" 2>/dev/null) == "$ID $1 $2" ]] || write_durably "$RECORD" <<<"$ID $1 $2"
}

# is_started UNIT: asking systemd each second would keep a slow board busy.
is_started() {
    [[ -d /run/${1%.service} ]]
}

is_original() {
    [[ -e $HOME_FOLDER/metadata/$1/original ]]
}

# The metalogger fetches the second file last.
is_complete_copy() {
    [[ -e $HOME_FOLDER/metadata/$1/metadata_ml.mfs.back && -e $HOME_FOLDER/metadata/$1/changelog_ml_back.1.mfs ]]
}

# newest_term FILE-PATTERN: of those that have such a file.
newest_term() {
    find "$HOME_FOLDER/metadata" -regextype posix-extended -regex ".*/($1)" -printf '%T@ %h\n' |
        sort --numeric-sort | sed --quiet '$s,.*/,,p'
}

# Whether the copy of this term has been fed since this master booted.
has_followed() {
    [[ -e $RUN/followed && $(<"$RUN/followed") == "$TERM_NAME" ]]
}

# keep_only TERM...: and the term that this master served last, in case the record was out of date.
keep_only() {
    local folder served
    served=$(newest_term original)
    for folder in "$HOME_FOLDER"/metadata/*; do
        [[ " $* $served " == *" ${folder##*/} "* ]] || rm -rf "$folder"
    done
}

# start_on UNIT TEMPLATE TERM LOG
start_on() {
    local folder=$HOME_FOLDER/metadata/$3
    install -d -o mfs -g mfs -m 700 "$folder"
    drop_torn_lines "$folder"
    has_room_for_log "$folder/$4" || return 0
    put_template "$2" "$SHARED_SETTINGS/$2"
    put_file "$RUN/term" <<<"$3"
    systemctl restart "$1"
}

new_draft() {
    DRAFT=$HOME_FOLDER/draft
    rm -rf "$DRAFT"
    install -d -o mfs -g mfs -m 700 "$DRAFT"
}

# begin_term VERSION [PREVIOUS-TERM]: from the draft.
begin_term() {
    local term=$EPOCHSECONDS-$SRANDOM
    touch "$DRAFT/original"
    sync --file-system "$DRAFT"
    mv "$DRAFT" "$HOME_FOLDER/metadata/$term"
    sync "$HOME_FOLDER/metadata"
    write_record "$term" "$1"
    # If this master fails before its record is copied, the previous term goes on.
    keep_only "$term" "${2-}"
}

create_metadata() {
    new_draft
    printf 'MFSM NEW' >"$DRAFT/metadata.mfs"
    # The metalogger takes only metadata that has been written out in full.
    merge_draft >/dev/null || fail "MooseFS cannot make its metadata: $(tail -n 3 "$RUN/merge.log")"
    begin_term 0
}

# take_draft LEAST-VERSION
take_draft() {
    local version
    if ! version=$(merge_draft); then
        echo "MooseFS cannot load the metadata: $(grep . "$RUN/merge.log" | tail --lines 3)" >&2
    elif ((version >= $1)); then
        echo "Serving the metadata from version $version."
        begin_term "$version" "$TERM_NAME"
    fi
}

# take_own_folder LEAST-VERSION: of the current term.
take_own_folder() {
    new_draft
    ! cp --archive "$HOME_FOLDER/metadata/$TERM_NAME/." "$DRAFT" || take_draft "$1"
}

# Takes the other master's folder of the current term. If the original is damaged, the copy fills the gap in its log.
take_peers_folder() {
    local lines
    new_draft
    socat -T 30 -t 30 - "TCP:$PEER_IP:$METADATA_PORT,connect-timeout=1" <<<"$TERM_NAME" 2>/dev/null |
        tar --extract --directory "$DRAFT" 2>/dev/null || return 0
    if is_original "$TERM_NAME" || [[ $(damaged_lines "$DRAFT") ]]; then
        cp --archive "$HOME_FOLDER/metadata/$TERM_NAME/." "$DRAFT" && lines=$(damaged_lines "$DRAFT" | grep .) &&
            sed --in-place "${lines}d" "$DRAFT/changelog.0.mfs" || return 0
    fi
    take_draft "$LEAST_VERSION"
}

# Makes the current term an original of this master's, if that loses nothing that can be had.
take_over_term() {
    if [[ $PEER_IP ]]; then
        take_peers_folder
        [[ -e $DRAFT ]] || return 0
        # A power cut loses the end of a copy, and the original may be on its way back.
        has_followed || return 0
    fi
    is_complete_copy "$TERM_NAME" || return 0
    # The admin has ended the pair, so this copy is the newest that there is.
    [[ $PEER_IP ]] || LEAST_VERSION=0
    take_own_folder "$LEAST_VERSION"
}

let_clients_in() {
    [[ $(<"$SHARED_SETTINGS/master.cfg") == *"= $WAITING_PORT"* ]] || return 0
    CLIENT_PORT=$WAITING_PORT count_copies && ((SERVERS > 0)) || return 0
    # It adds up the room once a second.
    sleep 1
    sed --in-place "s/= $WAITING_PORT\$/= $CLIENT_PORT/" "$SHARED_SETTINGS/master.cfg"
    systemctl reload "$METADATA_SERVER"
}

# Whether the other master has served since this one started its server.
is_superseded() {
    read_record && [[ $TERM_NAME != "$(<"$RUN/term")" ]]
}

start_metadata_server() {
    systemctl stop "$FOLLOWER"
    # A restore drops the record, and a master that was told to go on alone may never have seen the recorded term.
    if ! read_record || { [[ ! $PEER_IP ]] && ! is_original "$TERM_NAME" && ! is_complete_copy "$TERM_NAME"; }; then
        TERM_NAME=$(newest_term 'original|metadata_ml.mfs.back') LEAST_VERSION=0
        [[ $TERM_NAME ]] || return 0
        write_record "$TERM_NAME" 0
    fi
    if ! is_original "$TERM_NAME"; then
        take_over_term
    elif [[ $(damaged_lines "$HOME_FOLDER/metadata/$TERM_NAME") ]]; then
        [[ ! $PEER_IP ]] || take_peers_folder
        return
    elif [[ $(systemctl show --value --property Result "$METADATA_SERVER") == exit-code ]]; then
        # It may have stopped at a change that merge_draft can pass.
        take_own_folder "$LEAST_VERSION"
    fi
    read_record
    ! is_original "$TERM_NAME" || start_on "$METADATA_SERVER" master.cfg "$TERM_NAME" changelog.0.mfs
}

serve_metadata() {
    ! is_started "$METADATA_SERVER" || ! is_superseded || systemctl stop "$METADATA_SERVER"
    if is_started "$METADATA_SERVER"; then
        guard_log "$METADATA_SERVER" "$HOME_FOLDER/metadata/$(<"$RUN/term")/changelog.0.mfs"
        let_clients_in
        _pause=0
    elif ((SECONDS >= _next_start)); then
        start_metadata_server
        # A try can copy all of the metadata, and so wears an SD card.
        _next_start=$((SECONDS + _pause)) _pause=$((_pause < 20 ? _pause + 1 : 20))
    fi
}

follow_metadata() {
    _pause=0 _next_start=0
    ! is_started "$METADATA_SERVER" || systemctl stop "$METADATA_SERVER"
    read_record && [[ $PEER_IP ]] && ! is_original "$TERM_NAME" || return 0
    if ! is_started "$FOLLOWER" || [[ $(<"$RUN/term") != "$TERM_NAME" ]]; then
        start_on "$FOLLOWER" metalogger.cfg "$TERM_NAME" changelog_ml.0.mfs
    else
        guard_log "$FOLLOWER" "$HOME_FOLDER/metadata/$TERM_NAME/changelog_ml.0.mfs"
    fi
    if is_complete_copy "$TERM_NAME" && ! has_followed &&
        [[ $(ss --no-header --tcp state established "dst $PEER_IP:9419") ]]; then
        sync --file-system "$HOME_FOLDER"
        keep_only "$TERM_NAME"
        put_file "$RUN/followed" <<<"$TERM_NAME"
    fi
}

# Records the version that the last call saw. A master that has just lost its cable has changes that no copy can have.
record_version() {
    is_started "$METADATA_SERVER" && ! is_superseded || return 0
    read_record || LEAST_VERSION=0
    local term
    term=$(<"$RUN/term")
    [[ ${_seen_term-} == "$term" && ${_seen_version-} ]] || _seen_version=$LEAST_VERSION
    write_record "$term" "$_seen_version"
    _seen_term=$term
    _seen_version=$(tail --lines 2 "$HOME_FOLDER/metadata/$term/changelog.0.mfs" 2>/dev/null | sed --quiet '1s/:.*//p') || true
}
