# shellcheck shell=bash
# One source in firewalld's zone "trusted". It is set both for now and for later, as a reload would drop the owner's runtime rules.

trusted_note=$SCMT_STATE_DIR/firewalld-source

# trust_source ADDRESSES: replaces the earlier one. A source that the owner has put in a zone stays there.
trust_source() {
    if ! grep -qsxF "$1" "$trusted_note"; then
        distrust_source
        ! firewall-cmd --permanent --get-zone-of-source="$1" &>/dev/null || return 0
        put_file "$trusted_note" <<<"$1"
    fi
    firewall-cmd --quiet --permanent --zone=trusted --add-source="$1"
    firewall-cmd --quiet --zone=trusted --add-source="$1"
}

distrust_source() {
    [[ -e $trusted_note ]] || return 0
    local source
    source=$(<"$trusted_note")
    if is_running firewalld.service; then
        firewall-cmd --quiet --permanent --zone=trusted --remove-source="$source"
        firewall-cmd --quiet --zone=trusted --remove-source="$source"
    elif has_command firewall-offline-cmd; then
        firewall-offline-cmd --quiet --zone=trusted --remove-source="$source"
    fi
    rm "$trusted_note"
}
