#!/usr/bin/env bats
# scmt benchmark. The boards share one processor, so they take turns.
# bats file_tags=slow
load ../helpers

setup_file() {
    fresh_cluster 2
}

@test "each node is measured, and one with a slow cable is named" {
    on master nft -f - <<<'table ip slow { chain out { type filter hook output priority 0; ip daddr 10.46.1.3 tcp sport 7266 limit rate over 2 mbytes/second drop; }; }'
    run -0 scmt benchmark --at-once 1
    [[ $output == *'node-2 is slow: its network is '* && $output != *'node-1 is slow: its network'* ]]
    on master nft delete table ip slow
    scmt benchmark --last --json | jq -e '.[0].nodes | length == 2 and all(.scores | [.cpu, .memory, .disk_read, .disk_write, .network] | all(. > 0))'
}

@test "the total grows with the cluster, and MPI's speed-up is shown" {
    scmt install-plugin openmpi
    add_boards 3
    run -0 scmt benchmark
    [[ $output == *"CLUSTER'S TOTAL"*SPEED-UP* ]]
    scmt benchmark --last --json | jq -e '.[0] | (.totals | map(.nodes)) == [2, 3] and (.speedUps | map(.nodes)) == [1, 2, 3] and .speedUps[0].speedUp == 1'
}

@test "HPL is sized, checked and shown for 1, 2 and 3 nodes" {
    run -2 scmt install-plugin hpl --set memory=lots
    scmt install-plugin hpl --set memory=4M
    run -0 scmt benchmark --hpl
    [[ $output == *GFLOPS*passed* ]]
    scmt benchmark --last --json | jq -e '.[0].hpl | map(.nodes) == [1, 2, 3] and map(.size) == [576, 960, 1152] and all(.gflops > 0 and .residual > 0 and .residual < 16)'
    scmt exec -- 'readlink -f /usr/lib/*/libblas.so.3 | grep -q openblas'
}
