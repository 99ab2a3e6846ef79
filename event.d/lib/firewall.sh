# shellcheck shell=bash
# nftables tables that stay, for services that believe whoever calls. The unit scmt-NAME-firewall keeps the table scmt_NAME.

_FIREWALLS=/etc/scmt-firewalls
_DROPBEAR_DROP_IN=/etc/systemd/system/dropbear.service.d/scmt-firewall.conf

# prepare_firewall NAME UNIT...: those units do not run without the table.
prepare_firewall() {
    local name=$1 table=scmt_$1 unit=scmt-$1-firewall
    shift
    install_packages nftables
    put_file "$_FIREWALLS/keep" 755 <<'END'
#!/bin/bash
# Written by SCMT; edits are overwritten.
# keep NAME: holds the table. From Linux 5.12 it belongs to this process, and "nft flush ruleset" skips it.
# On an older kernel it is put back as soon as it is deleted.
set -euo pipefail

mkfifo "$RUNTIME_DIRECTORY/events"
exec 3<>"$RUNTIME_DIRECTORY/events"
nft monitor destroy tables >&3 &
echo reload >&3
exec nft --interactive < <(
    sed --unbuffered --quiet --regexp-extended "s,^(reload|delete table inet scmt_$1)\b.*,include \"${0%/*}/$1.nft\",p" <&3
)
END
    put_file "/etc/systemd/system/$unit.service" <<END
# Written by SCMT; edits are overwritten.
[Unit]
Description=SCMT: keeps the nftables table $table
After=nftables.service
Before=$*

[Service]
ExecStart=$_FIREWALLS/keep $name
ExecStartPost=sh -c 'until nft list table inet $table 2>&1 | grep -q chain; do sleep 0.1; done'
ExecReload=sh -c 'echo reload >/run/$unit/events'
ExecStopPost=-sh -c 'nft delete table inet $table 2>/dev/null'
RuntimeDirectory=$unit
# nft keeps a history there.
Environment=HOME=/run/$unit
StandardOutput=null
StandardError=journal
TimeoutStartSec=30
OOMScoreAdjust=-1000
Restart=always

[Install]
WantedBy=multi-user.target
RequiredBy=$*
END
    systemctl daemon-reload
    if has_command dropbear && [[ ! -e $_DROPBEAR_DROP_IN ]]; then
        put_file "$_DROPBEAR_DROP_IN" <<END
# Written by SCMT; edits are overwritten.
# Dropbear opens every user's "ssh -L" as root. By this group, SCMT's firewalls tell those from root's own.
[Service]
Group=nogroup
END
        _restart_dropbear
    fi
}

# put_firewall NAME TEMPLATE: the template holds the table's chains. They are in force when this returns.
put_firewall() {
    local table=scmt_$1 unit=scmt-$1-firewall.service flags='flags owner;' version=version_$EPOCHSECONDS$RANDOM chains
    chains=$(render "$2")
    nft --check "add table inet scmt_trial { $flags }" 2>/dev/null || flags=''
    nft --check --file /dev/stdin <<<"table inet scmt_trial { $flags"$'\n'"$chains"$'\n}' ||
        fail "The kernel of $HOSTNAME does not take the nftables rules of $table, which keep other users out." \
            "If it was just upgraded, reboot. Otherwise use a kernel with nftables, or leave the board out."
    put_file "$_FIREWALLS/$1.nft" <<END
# Written by SCMT; edits are overwritten.
table inet $table { $flags }
flush table inet $table
table inet $table {
$flags
$chains
chain version { return comment "$version"; }
}
END
    # A restart would take the guarded units with it, even if this one is not running.
    if is_running "$unit"; then
        systemctl reload "$unit"
    else
        systemctl reset-failed "$unit" 2>/dev/null || true
        systemctl --quiet enable --now "$unit"
    fi
    for _ in {1..100}; do
        [[ $(nft list table inet "$table") != *"\"$version\""* ]] || return 0
        sleep 0.1
    done
    fail "The table $table on $HOSTNAME did not take the new rules. There, see: journalctl -u $unit"
}

# remove_firewall NAME
remove_firewall() {
    remove_unit "scmt-$1-firewall.service"
    rm -f "$_FIREWALLS/$1.nft"
    ! compgen -G "$_FIREWALLS/*.nft" >/dev/null || return 0
    rm -rf "$_FIREWALLS"
    if [[ -e $_DROPBEAR_DROP_IN ]]; then
        rm "$_DROPBEAR_DROP_IN"
        rmdir --ignore-fail-on-non-empty "${_DROPBEAR_DROP_IN%/*}"
        _restart_dropbear
    fi
}

# cluster_addresses NODES-FILE: in a master step, prints those of the masters and the nodes, with commas between them.
cluster_addresses() {
    printf '%s\n' "$SCMT_MASTER_IP" "$SCMT_OWN_IP" "$SCMT_PEER_IP" "$(cut -f 2 "$1")" |
        grep . | sort --unique | paste --serial --delimiters ,
}

# Its sessions go on.
_restart_dropbear() {
    systemctl daemon-reload
    ! is_running dropbear.service || restart_service dropbear.service
}
