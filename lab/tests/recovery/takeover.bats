#!/usr/bin/env bats
# One takeover. replica.bats and standby.bats have the faults.
load ../helpers
load ../standby

@test "the standby takes over, with the nodes and the dashboard's logins" {
    replicated_pair 1
    [[ $(on master journalctl --unit systemd-networkd) != *'eth1: Failed'* ]]
    on master curl --silent --cookie-jar /cluster/cookies "$(scmt dashboard 2>/dev/null)"
    lab power-off master
    eventually 90 serves master-2
    settle 1
    on master-2 curl --silent --fail --cookie /cluster/cookies localhost:7269/api/v1/identity
    [[ $(scmt exec hostname) == 'node-1: node-1' ]]
}
