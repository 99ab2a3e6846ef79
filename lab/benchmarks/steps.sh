#!/bin/bash
# Five small changes on every node. Each tool works under its own name, so none finds them made.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

# commands NAME: one a line.
commands() {
    cat <<END
mkdir -p /opt/$1
echo hello >/opt/$1/file
grep -qsx key=value /etc/$1.conf || echo key=value >>/etc/$1.conf
ln -sfn /opt/$1/file /opt/$1/link
groupadd --force --system $1
END
}

# check NAME...
check() {
    quietly on_nodes "for name in $*; do
        grep -x hello /opt/\$name/link; test -L /opt/\$name/link; grep -x key=value /etc/\$name.conf; getent group \$name
    done" || die "one of $* did not make all five changes"
}

# write_plugin NAME
write_plugin() {
    local command number=0
    while read -r command; do
        number=$((number + 10))
        printf '#!/bin/bash\n%s\n' "$command" |
            master install -D /dev/stdin "/etc/scmt/plugins/$1/device.init.d/$number-change.sh"
    done < <(commands "$1")
}

# time_install NAME new|proven: a plugin that a node has had before needs no trial.
time_install() {
    write_plugin "$1"
    if [[ $2 == proven ]]; then
        quietly master scmt install-plugin "$1" --on node-1
        quietly master scmt uninstall-plugin "$1"
    fi
    seconds_of master scmt install-plugin "$1" --on @all
}

# write_playbook NAME
write_playbook() {
    master dd of=/root/five.yaml status=none <<END
- hosts: all
  gather_facts: false
  become: true
  vars: {ansible_python_interpreter: /usr/bin/python3}
  tasks:
    - file: {path: /opt/$1, state: directory}
    - copy: {dest: /opt/$1/file, content: "hello\\n"}
    - lineinfile: {path: /etc/$1.conf, line: key=value, create: true}
    - file: {path: /opt/$1/link, src: /opt/$1/file, state: link}
    - group: {name: $1, system: true}
END
}

shared_cluster
master_install ansible-core
scmt=() pdsh=() ansible=() ratios=()
for run in 1 2 3 4 5; do
    write_playbook "by-ansible-$run"
    scmt+=("$(time_install "by-scmt-$run" new)")
    pdsh+=("$(seconds_of on_nodes "$(commands "by-pdsh-$run")")")
    ansible+=("$(seconds_of master env ANSIBLE_PIPELINING=true ansible-playbook --forks 32 \
        --inventory "$NODES," --user scmt --ssh-common-args="$PEER_SSH" /root/five.yaml)")
    ratios+=("$(calculate "${ansible[-1]} / ${scmt[-1]}")")
    check "by-scmt-$run" "by-pdsh-$run" "by-ansible-$run"
    quietly master scmt uninstall-plugin "by-scmt-$run"
done

with_trial=0 without_trial=0 round=0
for kind in new proven proven new proven new new proven new proven proven new; do
    round=$((round + 1))
    seconds=$(time_install "round-$round" $kind)
    quietly master scmt uninstall-plugin "round-$round"
    if [[ $kind == new ]]; then with_trial+="+$seconds"; else without_trial+="+$seconds"; fi
done
trial_cost=$(calculate "($with_trial) / ($without_trial)")

heading "steps: five small changes on $LAB_BOARDS boards"
median_figure 'scmt install-plugin' s "${scmt[@]}"
median_figure Ansible s "${ansible[@]}"
median_figure 'pdsh, all five in one login' s "${pdsh[@]}"
median_figure 'Ansible / scmt' times "${ratios[@]}"
figure 'with a trial / without' "$trial_cost" times
target 'a trial on one node costs at most a tenth' "$trial_cost <= 1.1"
target 'at least 20 times faster than Ansible' "$(median "${ratios[@]}") >= 20"
