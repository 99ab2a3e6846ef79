#!/usr/bin/env bats
# The installed daemon on a database server.
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_master
}

@test "a wrong password is named, and not shown" {
    use_mariadb wrong-secret
    run -1 scmt init --interface eth1
    [[ $output == *'Cannot open the database'*'Access denied'* && $output != *wrong-secret* ]]
}

@test "boards join, and are kept in the server" {
    use_mariadb
    scmt init --interface eth1
    add_boards 2
    [[ $(on master mariadb --skip-column-names scmt <<<'SELECT id FROM devices ORDER BY id' | xargs) == '1 2' ]]
    on master test ! -e /var/lib/scmt/database
}

@test "the daemon outlasts a stop of the server, which doctor names" {
    on master systemctl stop mariadb
    run -1 scmt doctor master
    [[ $output == *'The database is not writable'* ]]
    on master systemctl start mariadb
    lab power-on board-3
    settle 3
}
