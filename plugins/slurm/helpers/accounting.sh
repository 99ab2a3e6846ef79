# shellcheck shell=bash
# Slurm's accounting daemon, with a MariaDB of its own that has no network port.

# Prints why this master has no accounting, or nothing.
why_no_accounting() {
    if [[ $SCMT_SETTING_ACCOUNTING =~ ^(off|false)$ ]]; then
        echo "the plugin's setting 'accounting' is off"
    elif [[ (-e /usr/sbin/mysqld && ! -e /usr/sbin/mariadbd) || (-e /usr/bin/mysql && ! -e /usr/bin/mariadb) ]]; then
        echo "it needs MariaDB, whose package would remove the master's MySQL"
    elif [[ $SCMT_SETTING_ACCOUNTING == auto ]] && ((SCMT_NODE_MEMORY < 1500)); then
        echo "it needs a master with 2 GB of memory"
    fi
}

remove_accounting() {
    remove_unit slurmdbd.service scmt-slurm-database.service
    ! grep -qs '^# Written by SCMT' /etc/slurm/slurmdbd.conf || rm /etc/slurm/slurmdbd.conf
    remove_packages slurmdbd
    # The owner may have installed more of MariaDB on top of them since.
    has_package mariadb-client || remove_packages mariadb-server-core mariadb-client-core
}
