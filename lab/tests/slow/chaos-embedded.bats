#!/usr/bin/env bats

load ../helpers
load ../chaos

@test "25 faults on the embedded database lose nothing and double nothing" {
    chaos_master
    scmt init --interface eth1
    storm 25
}
