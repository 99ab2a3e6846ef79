#!/usr/bin/env bats
# People with an account on every host, and the tools that they know.
# shellcheck disable=SC2016 # Single quotes are for a shell in the lab.
# bats file_tags=slow
load ../helpers

setup_file() {
    LAB_BOARD=python fresh_cluster 2
    install_on master ansible-core clustershell zsh man-db tmux
    on master ssh-keygen -q -t ed25519 -N '' -f /root/ada
    scmt user add ada --key /root/ada.pub
    scmt group add my-rack node-2
}

@test "a user has one number, one home and SSH everywhere" {
    [[ $(scmt exec -N -w @all,master -- id -u ada | xargs) == '3001 3001 3001' ]]
    [[ $(as ada 'echo mine >note; ssh node-1 ssh node-2 cat note') == mine ]]
    [[ $(on master ssh -i /root/ada ada@node-2 pwd) == /cluster/home/ada ]]
    [[ $(as ada 'scmt ssh node-1 id -un') == ada ]]
}

@test "a user's token runs things as that user and no other" {
    [[ $(as ada 'scmt exec -N -w node-1 -- "echo \$(id -un) \$PWD >/dev/stdout"') == 'ada /cluster/home/ada' ]]
    for forbidden in 'exec --user root -- id' 'exec --user odroid -- id' 'reboot node-1' 'user add eve' 'locate node-1'; do
        run -2 as ada "scmt $forbidden"
    done
    run -2 as ada 'scmt copy /etc/shadow /tmp/'
    run -1 as ada 'scmt copy note /etc/'
    run -1 as ada 'scmt fetch /etc/shadow loot'
    as ada 'scmt copy note /tmp/ && scmt fetch /tmp/note back'
    [[ $(on master stat -c %U /cluster/home/ada/back/node-1/note) == ada ]]
    [[ $(scmt exec -N -w node-1 --user ada -- stat -c %U /tmp/note) == ada ]]
    run -2 on master env SCMT_TOKEN="$(scmt token create --role user)" scmt exec -- id
}

@test "system accounts are never touched" {
    on node-2 useradd local
    for name in root odroid scmt sudo local pi; do
        run -2 scmt user add "$name"
        run -2 scmt user remove "$name"
    done
    printf '%s\n' grace local pi | put master /root/taken.txt
    run -2 scmt user add --from taken.txt
    [[ $output == *'local is an account or a group of node-2.'*"pi is a board's own login"* ]]
    [[ $(scmt user list --json | jq -r '.[].name') == ada ]]
}

@test "a class is added from one file, and a board that joins later gets it" {
    { printf '\xef\xbb\xbfName,Key\r\n' && printf 'Pupil%d,\r\n' {1..30}; } | put master /root/class.csv
    scmt user add --from class.csv
    add_boards 3
    [[ $(as pupil30 'scmt exec -N -- id -u' | xargs) == $(as pupil30 'id -u; id -u; id -u' | xargs) ]]
}

@test "removing ends access and keeps the files unless asked" {
    token=$(on master cat /cluster/home/ada/.config/scmt/token)
    scmt user remove ada
    run -1 scmt exec -w @all,master -- id ada
    [[ $output == *'master,node-[1-3]: Exit status 1.' ]]
    run -2 on master env SCMT_TOKEN="$token" scmt nodes
    scmt user add ada
    [[ $(as ada 'scmt exec -N -w node-3 -- cat note') == mine ]]
    run ! on master ssh -o BatchMode=yes -i /root/ada ada@node-2 true
    [[ $output == *'Permission denied'* ]]
    scmt user remove ada --purge
    on master test ! -e /cluster/home/ada
}

@test "no home is made while the disk of the homes is not mounted" {
    on master sh -ec 'mv /cluster/home /cluster/disk; mkdir /cluster/home; echo "/cluster/disk /cluster/home/ none bind,nofail" >>/etc/fstab'
    run -1 scmt user add bo
    [[ $output == *"Run 'sudo mount /cluster/home'"* ]]
    [[ -z $(on master ls /cluster/home) ]]
    run -1 scmt backup /root/cluster.tar.gz
    [[ $output == *'Is its disk mounted?'* ]]

    on master mount /cluster/home
    scmt retry master
    scmt wait
    on master test -d /cluster/disk/bo
    on master sh -ec 'umount /cluster/home; sed -i "\$d" /etc/fstab; mv -T /cluster/disk /cluster/home'
}

@test "Ansible takes the inventory" {
    run -0 on master ansible -i /usr/share/scmt/bin/ansible-inventory my_rack --one-line -a 'id -un'
    [[ $output == 'node-2 | CHANGED | rc=0 | (stdout) root' ]]
}

@test "ssh and ClusterShell take the inventory" {
    scmt inventory --format ssh_config | put master /root/.ssh/config
    scmt inventory --format clustershell | put master /etc/clustershell/groups.d/scmt.yaml
    [[ $(on master ssh node-1 id -un) == scmt ]]
    [[ $(on master clush -w @scmt:my-rack hostname) == 'node-2: node-2' ]]
}

# completes SHELL TYPED EXPECTED: in a real terminal.
completes() {
    on master tmux send-keys -t "$1" C-u "$2" Tab
    eventually 10 bash -c '"$0" enter master tmux capture-pane -p -t "$1" | grep -F -- "$2"' "$LAB/lab" "$1" "$3"
}

@test "Bash and zsh complete commands, nodes, groups and plugins" {
    put master /root/.zshrc <<<'autoload -U compinit && compinit'
    on master tmux new-session -d -s zsh zsh 3>&-
    on master tmux new-session -d -s bash 'bash --rcfile /usr/share/bash-completion/completions/scmt' 3>&-
    sleep 2
    for shell in bash zsh; do
        completes "$shell" 'scmt renum' 'scmt renumber'
        completes "$shell" 'scmt drain no' 'scmt drain node-'
        completes "$shell" 'scmt exec -w node-1,@my' 'scmt exec -w node-1,@my-rack'
        completes "$shell" 'scmt install-plugin open' 'scmt install-plugin openmpi'
        completes "$shell" 'scmt copy clas' 'scmt copy class.csv'
    done
}

@test "the package has a sound man page for each command" {
    dpkg-deb --fsys-tarfile "$LAB"/../packaging/target/scmt_*.deb | on master tar -x -C /root ./usr/share/man
    # shellcheck disable=SC2046
    run -0 on master man --warnings -M /root/usr/share/man scmt $(scmt --complete '' | sed 's/^/scmt-/')
    [[ $output == *'NODE SETS'*'SCMT-EXEC(1)'*'--fanout N'*'scmt exec -- uptime'* && $output != *warning* ]]
}

@test "colour is for terminals, unless NO_COLOR is set" {
    [[ $(on master env TERM=xterm script -qc 'scmt nodes' /dev/null) == *$'\e[32mready'* ]]
    said=$(on master env TERM=xterm NO_COLOR=1 script -qec 'scmt nodes && scmt --help' /dev/null)
    [[ $said != *$'\e'* ]]
    said=$(on master env TERM=xterm scmt nodes)
    [[ $said != *$'\e'* ]]
}
