#!/usr/bin/env bats
# bats file_tags=slow

load ../helpers
load ../chaos

@test "200 faults with a database server lose nothing and double nothing" {
    chaos_master
    use_mariadb
    scmt init --interface eth1
    storm 200 mariadb
}
