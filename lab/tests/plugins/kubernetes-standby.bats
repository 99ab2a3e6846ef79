#!/usr/bin/env bats
# Kubernetes through a takeover, and back.
# shellcheck disable=SC2154
# bats file_tags=slow
load ../helpers
load kubernetes
load ../standby

setup_file() {
    kubernetes_lab 1
    install_kubernetes
    lab power-on master-2
    lab install master-2
    invite_and_join master master-2
}

kubectl() {
    on "$(active)" kubectl "$@"
}

@test "pods run on, and each master knows what was made under the other" {
    kubectl create deployment web --image "$image"
    eventually 90 web_runs 1
    pod=$(kubectl get pods --output name)
    sleep 15
    lab power-off master
    eventually 90 serves master-2
    settle 1
    eventually 60 web_runs 1
    kubectl scale deployment web --replicas 2
    eventually 120 web_runs 2

    lab power-on master
    eventually 90 stands_by master
    sleep 15
    scmt standby switch
    eventually 90 serves master
    eventually 90 web_runs 2
    kubectl scale deployment web --replicas 3
    eventually 120 web_runs 3
    [[ $(kubectl get "$pod" --output 'jsonpath={..restartCount}') == 0 ]]
}
