#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/accounting.sh"

reason=$(why_no_accounting)
if [[ $reason ]]; then
    echo "sacct is off: $reason."
    remove_accounting
    put_template templates/sacct /usr/local/bin/sacct 755
    exit 0
fi
! grep -qs '^# Written by SCMT' /usr/local/bin/sacct || rm /usr/local/bin/sacct

hold_back slurmdbd slurmdbd.service
install_packages slurmdbd mariadb-server-core mariadb-client-core
data=/var/lib/slurm/accounting
if [[ ! -d $data ]]; then
    rm -rf "$data.new"
    install -d -o slurm -g slurm -m 700 "$data.new"
    mariadb-install-db --no-defaults --user=slurm --datadir="$data.new" --innodb-log-file-size=16M \
        --auth-root-authentication-method=socket --auth-root-socket-user=slurm --skip-test-db --force
    mv "$data.new" "$data"
fi
put_template templates/slurmdbd.conf /etc/slurm/slurmdbd.conf 600
chown slurm: /etc/slurm/slurmdbd.conf
put_unit templates/scmt-slurm-database.service
put_drop_in slurmdbd.service templates/accounting.conf
start_service scmt-slurm-database.service slurmdbd.service
