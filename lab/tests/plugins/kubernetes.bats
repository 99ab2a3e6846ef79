#!/usr/bin/env bats
# Kubernetes on three boards and a late one. The tests run in order.
# shellcheck disable=SC2016,SC2154
# bats file_tags=slow
load ../helpers
load kubernetes

setup_file() {
    kubernetes_lab 3
}

@test "the command gives Ready workers and a running pod, with no way out for the nodes" {
    on master nft 'add table ip offline; add chain ip offline out { type filter hook forward priority 0; }; add rule ip offline out oifname eth0 drop'
    SECONDS=0
    install_kubernetes
    kubectl run first --image "$image"
    kubectl wait --for condition=Ready pod/first --timeout 90s
    echo "# from the command to a running pod: $SECONDS s" >&3
    nodes_are node-1 node-2 node-3
    kubectl delete pod first
    on master nft delete table ip offline
    [[ $(lab mirror-log | grep -c 'GET /files/kubernetes/.*tar.gz ') == 1 ]]
    sleep 60
    echo "# idle master: $(memory_of master); idle worker: $(memory_of node-1)" >&3
}

@test "three replicas answer by their Service's name, and through the master" {
    # The other nodes get the image from the master's cache.
    on mirror systemctl stop docker-registry
    on master systemctl restart scmt-kube-cache-mirror.lab-5000
    kubectl create deployment web --image "$image" --replicas 3
    kubectl expose deployment web --type LoadBalancer --port 8000 --target-port 80
    run_pod client node-1
    eventually 90 web_runs 3
    [[ $(web_nodes | xargs) == 'node-1 node-2 node-3' ]]
    eventually 30 inside_answers 3
    eventually 10 master_answers 3
    [[ $(kubectl get service web --output 'jsonpath={..ingress[0].ip}') == 10.46.1.1 ]]
    on mirror systemctl start docker-registry
    cannot_connect mirror 198.51.100.2 8000
    cannot_connect mirror 198.51.100.2 6443
    on mirror ip route add 10.46.0.0/16 via 198.51.100.2
    cannot_connect mirror 10.46.1.1 8000
    on mirror ip route delete 10.46.0.0/16
    [[ $(kubectl exec client -- wget -q -O - http://mirror.lab/debian/dists/bookworm/Release) == *bookworm* ]]
}

@test "a load balancer cannot take a port of the master's own" {
    kubectl expose deployment web --name greedy --type LoadBalancer --port 9999 --target-port 80
    eventually 10 on master grep greedy /run/scmt-kubernetes/taken-ports
    run -1 scmt doctor
    [[ $output == *'default/greedy is not reachable through the master, where port 9999 is taken'* ]]
    finds_nothing grep 9999 <(on master nft list table ip scmt_kubernetes_ports)
    kubectl delete service greedy
}

@test "a node's power is cut: the Service keeps answering, and the replicas return" {
    kubectl exec client -- sh -c '(while [ ! -e /tmp/stop ]; do timeout 1 wget -q -O - http://web:8000 || echo "lost $(date +%s)"; sleep 0.1; done) >/tmp/answers 2>&1 &'
    cut=$(date +%s)
    lab power-off "$(board_of node-3)"
    eventually 120 web_runs 3 node-3
    back=$(($(date +%s) - cut))
    kubectl exec client -- touch /tmp/stop
    log=$(kubectl exec client -- cat /tmp/answers)
    lost=$(awk -v cut="$cut" '$1 == "lost" { print $2 - cut }' <<<"$log" | xargs)
    echo "# $(grep -c ^web- <<<"$log") answered, and lost after $lost s; three replicas after $back s" >&3
    # A count, not the time of the last: for two minutes, conntrack sends a request that reuses a lost one's port the same way.
    (($(wc -w <<<"$lost") < 14))
    eventually 30 inside_answers 3
    eventually 10 master_answers 3
    lab power-on "$(board_of node-3)"
    settle 3
    eventually 60 nodes_are node-1 node-2 node-3
}

@test "a late Raspberry Pi switches its memory cgroup on, and takes pods" {
    card=$(lab flash board-4 container-host)
    install -D /dev/stdin "$card/boot/firmware/cmdline.txt" <<<'console=tty1 rootwait'
    lab power-on board-4
    settle 4
    holds node-4 /boot/firmware/cmdline.txt 'console=tty1 rootwait cgroup_enable=memory'
    nodes_are node-1 node-2 node-3 node-4
    kubectl scale deployment web --replicas 6
    eventually 90 web_runs 6
    web_nodes | grep node-4
    eventually 30 answers 1 "wget -q -O - http://$(kubectl get pods --field-selector spec.nodeName=node-4 --output 'jsonpath={.items[0].status.podIP}')" kubectl exec client --
    kubectl scale deployment web --replicas 3
}

@test "a user has a namespace, a quota and a volume, and no pod of theirs is root or an account" {
    scmt user add ada
    scmt user add bo.b
    settle 4
    as ada "kubectl create deployment mine --image $image && kubectl expose deployment mine --type NodePort --port 80"
    as ada 'kubectl rollout status deployment mine --timeout 90s'
    [[ $(as ada 'kubectl exec deployment/mine -- id -u') == 2000003001 ]]
    eventually 10 as ada 'curl --silent "master:$(kubectl get service mine --output "jsonpath={..nodePort}")" | grep mine-'
    refused() {
        run -1 as ada "kubectl run bad --image $image --override-type strategic --overrides '{\"spec\": {$1}}'"
        [[ $output == *"$2"* ]]
    }
    refused '"nodeName": "node-1"' 'must leave a drained node'
    refused '"tolerations": [{"operator": "Exists"}]' 'must leave a drained node'
    refused '"hostPID": true' 'violates PodSecurity'
    refused '"volumes": [{"name": "root", "hostPath": {"path": "/"}}]' 'violates PodSecurity'
    refused '"securityContext": {"runAsUser": 0}' 'violates PodSecurity'
    refused '"securityContext": {"runAsUser": 3001}' 'Leave runAsUser out'
    refused '"containers": [{"name": "bad", "securityContext": {"runAsUser": 1000}}]' 'Leave runAsUser out'
    refused '"containers": [{"name": "bad", "securityContext": {"runAsUser": 2000003002}}]' 'Leave runAsUser out'
    refused '"containers": [{"name": "bad", "resources": {"limits": {"memory": "3Gi"}}}]' 'exceeded quota'
    refused '"containers": [{"name": "bad", "resources": {"limits": {"ephemeral-storage": "9Gi"}}}]' 'exceeded quota'
    run -1 as ada 'for n in {1..10}; do kubectl create serviceaccount "n$n" || exit; done'
    [[ $output == *'n9 created'*'exceeded quota'* ]]
    run -0 as ada "kubectl create --filename - <<<'{\"apiVersion\": \"networking.k8s.io/v1\", \"kind\": \"NetworkPolicy\", \"metadata\": {\"name\": \"closed\"}}'"
    [[ $output == *'Warning'*'enforces no network policy'* ]]
    run -1 as ada 'kubectl label namespace user-ada pod-security.kubernetes.io/enforce-'
    [[ $output == *forbidden* ]]
    run -1 as bo.b 'kubectl get pods --namespace user-ada'
    [[ $output == *'uid-3002" cannot list'* ]]

    as ada 'kubectl apply --filename -' <<END
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: notes}, spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}}
---
apiVersion: v1
kind: Pod
metadata: {name: writer}
spec:
  containers: [{name: web, image: "$image", volumeMounts: [{name: notes, mountPath: /notes}]}]
  volumes: [{name: notes, persistentVolumeClaim: {claimName: notes}}]
END
    as ada 'kubectl wait --for condition=Ready pod/writer --timeout 90s && kubectl exec writer -- sh -c "echo kept >/notes/file"'
    on master sh -c 'grep kept /cluster/.scmt-kubernetes/volumes/*/file'
    run -2 as ada 'ls /cluster/.scmt-kubernetes/volumes'
    on master sh -c 'cd /cluster/.scmt-kubernetes && mv volumes away'
    run -1 scmt doctor master
    on master sh -c 'cd /cluster/.scmt-kubernetes && mv away volumes'
    [[ $output == *'user-ada/notes has lost its files'* ]]
}

@test "a user cannot run an image that another has pulled with a password" {
    publish_image private
    # run_private USER POD POLICY [SPEC]
    run_private() {
        as "$1" "kubectl run $2 --image mirror.lab:5000/private:1 --image-pull-policy $3 \
            --overrides '{\"spec\": {\"nodeSelector\": {\"kubernetes.io/hostname\": \"node-2\"}${4:+, $4}}}'"
    }
    as ada 'kubectl create secret docker-registry login --docker-server mirror.lab:5000 --docker-username ada --docker-password secret'
    for policy in IfNotPresent Never; do
        run_private ada "${policy,,}" $policy '"imagePullSecrets": [{"name": "login"}]'
        as ada "kubectl wait --for condition=Ready pod/${policy,,} --timeout 60s"
    done
    run_private bo.b borrowed Never
    eventually 30 as bo.b 'kubectl get pod borrowed | grep ErrImageNeverPull'
    as ada 'kubectl delete pod ifnotpresent never --wait=false'
    as bo.b 'kubectl delete pod borrowed'
}

@test "where the disk has no quotas, a user's pods that fill it are stopped, and nobody else's" {
    as bo.b "kubectl run bystander --image $image && kubectl wait --for condition=Ready pod/bystander --timeout 60s"
    # The lab's /cluster is the machine's disk, so a small one is filled here under the pods' UID.
    on master sh -c 'mkdir /srv/small && mount -t tmpfs -o size=100m,mode=1777 tmpfs /srv/small
        systemd-run --quiet --unit small /usr/local/lib/scmt/disk-shares /srv/small'
    sleep 2
    on master setpriv --reuid 2000003001 sh -c 'head -c 80M /dev/zero >/srv/small/much'
    eventually 30 as ada 'kubectl get events | grep "DiskShare.*more than your share"'
    eventually 30 as ada 'kubectl get pods 2>&1 | grep "No resources"'
    as bo.b 'kubectl exec bystander -- true && kubectl delete pod bystander --wait=false'
    on master sh -c 'systemctl stop small && umount /srv/small'
    as ada 'kubectl scale deployment mine --replicas 1 && kubectl rollout status deployment mine --timeout 60s'
}

@test "a user's program on the master cannot take a load balancer's port" {
    on master systemd-run --quiet --unit squatter --uid ada systemd-socket-activate --listen 0.0.0.0:8000 --accept true
    eventually 10 on master sh -c 'ss -Hltn sport = :8000 | grep .'
    on master systemctl restart scmt-kube-sync-ports
    sleep 5
    master_answers 3
    on master systemctl stop squatter
}

@test "adding a user again replaces their token" {
    # A kubeconfig's token file overrules --token.
    as bo.b 'cp .config/scmt/kubernetes-token{,-old} && sed s/kubernetes-token/\&-old/ .config/scmt/kubeconfig >old-config'
    as bo.b 'kubectl --kubeconfig old-config get pods'
    scmt user add bo.b
    settle 4
    as bo.b 'kubectl get pods'
    eventually 20 as bo.b 'kubectl --kubeconfig old-config get pods 2>&1 | grep "logged in"'
}

@test "a removed user loses their pods and their token, and a purged one their volumes, whatever finalizers they set" {
    as ada "kubectl patch secret/login pvc/notes --type merge --patch '{\"metadata\": {\"finalizers\": [\"example.org/stay\"]}}'"
    scmt user remove ada
    settle 4
    eventually 20 on master sh -c 'kubectl --kubeconfig /cluster/home/ada/.config/scmt/kubeconfig get secrets 2>&1 | grep "logged in"'
    eventually 60 on master sh -c 'kubectl get pods --namespace user-ada 2>&1 | grep "No resources"'
    on master sh -c 'grep kept /cluster/.scmt-kubernetes/volumes/*/file'
    scmt user remove ada --purge
    eventually 90 on master sh -c '[ -z "$(ls /cluster/.scmt-kubernetes/volumes)" ]'
    scmt user add ada
    [[ $(as ada 'kubectl get secrets 2>&1') == 'No resources'* ]]
}

@test "a pulled cable and a restarted daemon restart no pod" {
    before=$(kubectl get pod client --output 'jsonpath={..containerID}')
    on master systemctl restart scmtd
    lab unplug "$(board_of node-1)"
    eventually 30 node_is node-1 .health down
    lab plug "$(board_of node-1)"
    settle 4
    eventually 60 inside_answers 3
    eventually 30 kubectl wait --for condition=Ready pod/client --timeout 0
    [[ $(kubectl get pod client --output 'jsonpath={..containerID}') == "$before" ]]
}

@test "drain moves pods away, and reboot waits for one that cannot move" {
    node=$(web_nodes | grep -v node-1 | head -n 1)
    run_pod single "$node"
    scmt drain "$node"
    eventually 60 web_runs 3 "$node"
    kubectl get node "$node" --output 'jsonpath={.spec.taints}' | grep scmt/not-a-member
    scmt resume "$node"

    scmt reboot "$node" --no-wait
    eventually 30 on master sh -c 'scmt events | grep "waits for.*pod default/single"'
    kubectl delete pod single
    eventually 120 on master sh -c 'scmt events | grep rebooted'
    settle 4
    eventually 30 on master sh -c "[ -z \"\$(kubectl get node $node --output 'jsonpath={.spec.taints}')\" ]"
    run_pod single "$node"
    kubectl delete pod single
}

@test "a drained node that is left out goes from Kubernetes, and can come back" {
    scmt drain node-4
    scmt install-plugin kubernetes --on '@all!node-4' --yes
    eventually 60 nodes_are node-1 node-2 node-3
    scmt resume node-4
    scmt install-plugin kubernetes --on @all
    nodes_are node-1 node-2 node-3 node-4
}

@test "renumbering and removing reach Kubernetes, and a removed board is clean" {
    scmt renumber node-4 9
    scmt renumber node-2 3
    settle 4
    eventually 90 nodes_are node-1 node-2 node-3 node-9
    for node in node-2 node-3 node-9; do
        run_pod "on-$node" "$node"
        eventually 20 answers 1 "wget -q -O - http://$(kubectl get pod "on-$node" --output 'jsonpath={.status.podIP}')" kubectl exec client --
    done
    kubectl delete pod on-node-{2,3,9}

    scmt remove-device node-9
    finds_nothing traces_on board-4
    eventually 90 nodes_are node-1 node-2 node-3
    eventually 60 inside_answers 3
}

@test "a board that is removed with its keys is locked out" {
    on node-3 cat /var/lib/scmt-kubernetes/kubelet/pki/kubelet-client-current.pem | put master /root/old.pem 600
    ask() {
        [[ $(on master curl --silent --cacert /etc/scmt-kubernetes/ca.crt --cert /root/old.pem --output /dev/null \
            --write-out '%{http_code}' https://master:6443/api/v1/services) == "$1" ]]
    }
    ask 200
    lab power-off "$(board_of node-3)"
    eventually 30 node_is node-3 .health down
    scmt remove-device node-3
    settle 2
    ask 401
    eventually 120 nodes_are node-1 node-2
    eventually 120 inside_answers 3
}

@test "a certificate that ends soon is renewed" {
    on master bash -ec 'cd /var/lib/scmt/state/kubernetes/secrets
        openssl req -new -key server.pem -subj /CN=short | openssl x509 -req -CA ca.crt -CAkey ca.key -days 30 >short
        openssl ec -in server.pem >>short
        mv short server.pem
        systemctl start scmt-kube-certificates.service
        openssl x509 -in server.pem -checkend 30000000'
    eventually 60 on master sh -c 'openssl s_client -connect master:6443 </dev/null | openssl x509 -checkend 30000000'
    eventually 60 inside_answers 3
}

@test "a new master gets the Deployment and the users back from a backup" {
    scmt backup /cluster/backup.tar.gz --no-user-files
    lab reflash master
    lab install
    scmt restore /cluster/backup.tar.gz
    settle 2
    kubectl scale deployment web --replicas 4
    eventually 120 web_runs 4
    eventually 60 master_answers 4
    as bo.b 'kubectl get quota scmt'
}

@test "an uninstall asks first, leaves no process, mount, route or rule, and keeps the database" {
    run ! scmt uninstall-plugin kubernetes
    [[ $output == *'pod default/client'* ]]
    scmt uninstall-plugin kubernetes --yes
    for host in master node-1 node-2; do
        finds_nothing traces_on "$host"
    done
    scmt install-plugin kubernetes
    eventually 120 master_answers 4
    scmt uninstall-plugin kubernetes --yes --purge
    finds_nothing traces_on node-1
    on master sh -c '[ ! -e /var/lib/scmt-kubernetes ] && [ ! -e /cluster/.scmt-kubernetes ]'
}
