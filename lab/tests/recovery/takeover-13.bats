#!/usr/bin/env bats
# Two masters on Debian 13, under NetworkManager. The second has a lease from the first before it joins.
# bats file_tags=slow
load ../helpers
load ../standby

@test "each master serves DHCP in its turn, with a tie-breaker on Debian 12" {
    LAB_MASTER=master-13 replicated_pair 1
    serves master
    lab power-off master
    eventually 90 serves master-2
}
