#!/usr/bin/env bats
# bats file_tags=slow

load ../helpers
load ../chaos

@test "25 faults on the embedded database lose nothing and double nothing" {
    chaos_master
    scmt init --interface eth1
    storm 25
}
