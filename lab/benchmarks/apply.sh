#!/bin/bash
# Four files, two services and three packages that the boards have already, as a cluster file and as a playbook.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

# add_units NAME: two services that do not run yet. Each tool has its own, so none finds them started.
add_units() {
    quietly on_nodes "for unit in $1-a $1-b; do
        printf '[Service]\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=multi-user.target\n' >/etc/systemd/system/\$unit.service
        done; systemctl daemon-reload"
}

# check NAME
check() {
    quietly on_nodes "grep -x hello /etc/$1-a && test -x /etc/$1-b && grep -xE 'node-[0-9]+|[0-9.]+' /etc/$1-c && test -s /etc/$1-d &&
        systemctl is-active $1-a && systemctl is-enabled $1-b" || die "$1 did not make all changes"
}

write_cluster_file() {
    master dd of=/root/cluster.yaml status=none <<'END'
packages:
  - names: [bash, sudo, openssh-server]
files:
  - {path: /etc/by-scmt-a, content: "hello\n"}
  - {path: /etc/by-scmt-b, content: "true\n", mode: 755}
  - {path: /etc/by-scmt-c, template: "{{SCMT_NODE_NAME}}"}
  - {path: /etc/by-scmt-d, content: "key=value\n", restart: by-scmt-a}
services:
  - name: by-scmt-a
  - name: by-scmt-b
END
}

write_playbook() {
    master dd of=/root/playbook.yaml status=none <<'END'
- hosts: all
  gather_facts: false
  become: true
  vars: {ansible_python_interpreter: /usr/bin/python3}
  tasks:
    - apt: {name: [bash, sudo, openssh-server]}
    - copy: {dest: /etc/by-ansible-a, content: "hello\n"}
    - copy: {dest: /etc/by-ansible-b, content: "true\n", mode: "755"}
    - copy: {dest: /etc/by-ansible-c, content: "{{ inventory_hostname }}\n"}
    - copy: {dest: /etc/by-ansible-d, content: "key=value\n"}
      notify: restart
    - systemd: {name: by-ansible-a, state: started, enabled: true}
    - systemd: {name: by-ansible-b, state: started, enabled: true}
  handlers:
    - name: restart
      systemd: {name: by-ansible-a, state: restarted}
END
}

playbook() {
    master env ANSIBLE_PIPELINING=true ansible-playbook --forks 32 --inventory "$NODES," --user scmt \
        --ssh-common-args="$PEER_SSH" "$@" /root/playbook.yaml
}

# time_large_file NODES USERS: the best of three dry runs of a file with that many boards that are not there.
time_large_file() {
    local key
    key=$(master cut -d ' ' -f 1,2 /etc/ssh/ssh_host_rsa_key.pub)
    {
        echo nodes:
        for ((id = 101; id <= 100 + $1; id++)); do printf '  "02:00:00:00:%02x:%02x": {id: %d}\n' $((id / 256)) $((id % 256)) "$id"; done
        echo groups:
        for ((id = 101; id + 15 <= 100 + $1; id += 16)); do echo "  rack$id: node-[$id-$((id + 15))]"; done
        echo users:
        for ((id = 1; id <= $2; id++)); do echo "  user$id: {keys: [$key]}"; done
    } | master dd of=/root/large.yaml status=none
    for _ in 1 2 3; do
        seconds_of master scmt apply --dry-run /root/large.yaml
    done | sort -n | sed -n 1p
}

shared_cluster
master_install ansible-core
# Ansible's apt module needs this on the nodes.
quietly master scmt exec -- 'apt-get update && apt-get install --yes --no-install-recommends python3-apt'
add_units by-scmt
add_units by-ansible
write_cluster_file
write_playbook

first=$(seconds_of master scmt apply /root/cluster.yaml)
check by-scmt
again=$(seconds_of master scmt apply /root/cluster.yaml)
checked=$(seconds_of master scmt apply --check /root/cluster.yaml)
ansible_first=$(seconds_of playbook)
check by-ansible
ansible_again=$(seconds_of playbook)
ansible_checked=$(seconds_of playbook --check)
small=$(time_large_file 102 100)
large=$(time_large_file 1024 1000)

heading "apply: four files, two services and three packages on $LAB_BOARDS boards"
figure 'the first apply' "$first" s
figure 'Ansible' "$ansible_first" s
figure 'Ansible / scmt' "$(calculate "$ansible_first / $first")" times
figure 'apply with nothing to do' "$again" s
figure 'Ansible' "$ansible_again" s
figure 'Ansible / scmt' "$(calculate "$ansible_again / $again")" times
figure 'apply --check' "$checked" s
figure 'Ansible --check' "$ansible_checked" s
figure 'Ansible / scmt' "$(calculate "$ansible_checked / $checked")" times
figure '102 nodes, 100 users' "$small" s
figure '1,024 nodes, 1,000 users' "$large" s
target 'the first apply is at least 12 times faster than Ansible' "$ansible_first >= 12 * $first"
target 'with nothing to do, at least 50 times' "$ansible_again >= 50 * $again"
target 'a check, at least 15 times' "$ansible_checked >= 15 * $checked"
target 'ten times the file takes at most ten times as long' "$large <= 10 * $small"

# The other benchmarks share this cluster.
master dd of=/root/cluster.yaml status=none <<<'{packages: [], files: [], services: []}'
quietly master scmt apply --prune --yes /root/cluster.yaml
quietly on_nodes 'systemctl disable --now by-ansible-a by-ansible-b'
