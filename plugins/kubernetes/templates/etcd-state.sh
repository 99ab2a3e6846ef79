#!/bin/bash
# etcd-state load|save: fills etcd from a snapshot before it starts, and carries it to the other master.
# Written by SCMT; edits are overwritten.
set -euo pipefail
umask 077
export ETCDCTL_API=3
data='{{kube_data}}/etcd'
# A snapshot there has its writer's name, so that a master never loads its own.
shared='{{SCMT_STATE_DIR}}/standby' own=$(</etc/machine-id)

# others ACTION...: for find, on the other master's snapshot.
others() {
    [[ ! -d $shared ]] || find "$shared" -name '*.gz' ! -name "$own.*" "$@"
}

# restore SNAPSHOT
restore() {
    rm -rf "$data.new"
    etcdctl snapshot restore "$1" --data-dir "$data.new" --initial-cluster default=unix://peer:0 --initial-advertise-peer-urls unix://peer:0
    rm -rf "$data"
    mv "$data.new" "$data"
}

load() {
    local snapshot
    snapshot=$(others -print -quit)
    if [[ $snapshot ]]; then
        gunzip <"$snapshot" >"$data.shared"
        restore "$data.shared"
        rm "$data.shared" "$snapshot"
        sync --file-system "$data" "$shared"
    # A restored master has the backup's snapshot, and no database yet.
    elif [[ ! -d $data/member && -s $data.snapshot ]]; then
        restore "$data.snapshot"
    fi
    # In another database the revisions start over, and a node would wait for ever for its next one. So this restarts their programs.
    mkdir -p "$data"
    [[ -s $data/id ]] || openssl rand -hex 32 >"$data/id"
    cmp --silent "$data/id" '{{SCMT_STATE_DIR}}/export/database' || install -D -m 644 "$data/id" '{{SCMT_STATE_DIR}}/export/database'
}

# Leases, events and the nodes' reports change all the time, and are not worth a write to both masters' disks.
revisions() {
    etcdctl --endpoints unix://client:0 get /registry/ --prefix --keys-only --write-out fields |
        awk '$1 == "\"Key\"" { wanted = $3 !~ /^"\/registry\/(leases|masterleases|events|minions)\// } wanted && $1 == "\"ModRevision\""' | sha256sum
}

save() {
    local saved='' now draft=$shared/.scmt-0.tmp
    cd /run/scmt-kube-etcd
    mkdir -p "$shared"
    while now=$(revisions); do
        if [[ $now != "$saved" ]]; then
            etcdctl --endpoints unix://client:0 snapshot save "$data.shared" &>/dev/null
            gzip --fast <"$data.shared" >"$draft"
            rm "$data.shared"
            mv "$draft" "$shared/$own.gz"
            others -delete
            saved=$now
        fi
        sleep 10
    done
}

"$1"
