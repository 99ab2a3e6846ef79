#!/usr/bin/env bats
# What the plugin kubernetes refuses, and how it shares a cluster with Slurm. The tests run in order.
# shellcheck disable=SC2016,SC2154
# bats file_tags=slow
load ../helpers
load kubernetes

setup_file() {
    kubernetes_lab 2
}

# refuses TEXT OPTION...
refuses() {
    run ! install_kubernetes "${@:2}"
    [[ $output == *'Nothing was changed'*"$1"* ]]
    finds_nothing traces_on master
}

# worker_check VARIABLE=VALUE...: the node's check, as a board with those facts would run it.
worker_check() {
    on master tar --create --directory /usr/share/scmt event.d/lib plugins/kubernetes | on node-1 tar --extract
    on node-1 env SCMT_LIB=/root/event.d/lib/scmt.sh SCMT_DIR=/root/plugins/kubernetes SCMT_NODE_ID=1 SCMT_NODE_MEMORY=1900 "$@" \
        bash plugins/kubernetes/device.check.d/10-node.sh
}

@test "a bad setting is named" {
    refuses 'Kubernetes 1.34' --set version=1.35.0
    refuses 'up to ten names' --set 'registries=docker.io" $(reboot)'
    refuses 'no unit' --set user-memory=2G
    refuses "overlaps the master's route to 10.46.0.0/16" --set pod-network=10.46.0.0/16
    refuses 'size /16' --set service-network=10.96.0.0/12
    refuses 'cannot get https://dl.k8s.io/v1.34.3/kubernetes-server-linux-amd64.tar.gz' --set archive=upstream
    refuses 'what sha256sum or sha512sum prints' --set checksums=abc
}

@test "an archive with an unknown checksum is named" {
    put master /root/files/kubernetes-server-linux-amd64.tar.gz <<<damaged
    refuses 'It is damaged' --set archive=/root/files
    refuses 'It is damaged' --set archive=/root/files --set checksums=
    refuses 'knows no checksum of kubernetes-server-linux-amd64.tar.gz for version 1.34.4' --set version=1.34.4 --set checksums=
}

@test "a master that computes must be left out" {
    put master /etc/scmt/conf.d/compute.yaml <<<'master: {compute: true}'
    on master systemctl restart scmtd
    settle 2
    refuses 'the master runs no pods'
    run -0 scmt install-plugin kubernetes --on '@all!master' --dry-run
    [[ $output == *node-*device.init* ]]
    on master rm /etc/scmt/conf.d/compute.yaml
    on master systemctl restart scmtd
    settle 2
}

@test "too little memory, a 32-bit system, a missing cgroup and an overlay root are named" {
    run -1 worker_check SCMT_NODE_MEMORY=430
    [[ $output == *'has 430 MiB of memory'* ]]
    put node-1 /root/32/dpkg 755 <<<$'#!/bin/sh\necho armhf'
    run -1 worker_check PATH=/root/32:/usr/bin
    [[ $output == *'a system for armhf'* ]]

    on node-1 umount /sys/fs/cgroup/memory
    refuses 'has no memory cgroup' --on node-1
    on node-1 umount /var/lib/scmt-kubernetes
    refuses 'cannot keep containers on overlay' --on node-1
}

@test "Slurm and Kubernetes each get their own nodes" {
    scmt install-plugin slurm --set accounting=off
    refuses 'cannot share a node, and both would be on node-[1-2]'
    scmt install-plugin slurm --on node-1
    on node-2 sh -c 'echo 7 >/proc/sys/kernel/panic'
    install_kubernetes --on '@all!@slurm' --set listen=everywhere
    nodes_are node-2
    [[ $(on master srun hostname) == node-1 ]]
}

@test "listen=everywhere opens Services to the master's other networks, and nothing else" {
    kubectl create deployment web --image "$image"
    kubectl expose deployment web --type LoadBalancer --port 8000 --target-port 80
    eventually 90 answers 1 'curl --silent 198.51.100.2:8000' lab beside mirror
    on mirror ip route add 10.0.0.0/8 via 198.51.100.2
    cannot_connect mirror "$(kubectl get pods --output 'jsonpath={..status.podIP}')" 80
    cannot_connect mirror 10.46.1.1 6443
}

@test "an image cache that holds more than the disk has free is emptied, and fills again" {
    cache=/var/cache/scmt-kubernetes/mirror.lab-5000
    on master test -d $cache/docker
    [[ $(on master systemctl show --value --property NRestarts scmt-kube-cache-mirror.lab-5000) == 0 ]]
    on master truncate --size 8T $cache/large
    eventually 30 on master test ! -e $cache/large
    on master test ! -e $cache/docker
    eventually 30 on master curl --fail --silent --header 'Accept: application/vnd.oci.image.manifest.v1+json' 10.46.1.1:653/v2/web/manifests/1
    on master test -d $cache/docker
}

@test "a node that Kubernetes has lost registers again" {
    kubectl delete node node-2
    eventually 100 nodes_are node-2
    eventually 90 master_answers 1
}

@test "a node that goes to Slurm leaves Kubernetes first" {
    run ! scmt install-plugin slurm --on @all
    [[ $output == *'pod default/web-'* ]]
    holds node-2 /proc/sys/kernel/panic 10
    scmt install-plugin slurm --on @all --yes
    finds_nothing traces_on node-2
    holds node-2 /proc/sys/kernel/panic 7
    [[ $(on master srun --nodelist node-2 hostname) == node-2 ]]
}

@test "removing SCMT's package takes Kubernetes off the master" {
    on master apt-get remove --yes scmt
    finds_nothing traces_on master
}
