#!/usr/bin/env bats
# The master is lost, and comes back from a backup. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs

setup_file() {
    slurm_cluster 2
    step plugins/mine/master.init.d/10-secret.sh 'mkdir -p $SCMT_STATE_DIR/export; cd $SCMT_STATE_DIR/export; [[ -e secret ]] || echo $RANDOM$RANDOM >secret'
    step plugins/mine/device.init.d/10-note.sh 'cat $SCMT_STATE_DIR/export/secret >>/root/notes'
    scmt install-plugin mine
    on master chpasswd <<<ada:her-own-choice
    scmt group add rack node-1
    scmt drain node-2
    as ada 'scmt submit --follow true'
    as ada 'echo years >thesis; chmod 640 thesis; ln -s /etc/shadow away; head -c 20M /dev/urandom >"$(printf "odd\n\345")"'
}

standing() {
    scmt nodes --json | jq -c 'map(del(.error))'
}

# set_up_times: when each step that sets up a board last ran.
set_up_times() {
    for node in node-1 node-2; do
        scmt log --json $node | jq -c '.[] | select(tostring | test("device.init")) | tostring'
    done
}

adas_files() {
    on master find /cluster/home/ada -printf '%p %y %m %U:%G %l\n' -type f -exec md5sum {} + | sort
}

has_copy() {
    on "$1" sh -c 'ls /var/lib/scmt/copies/*/2*'
}

# copies_are_found: a name that no copy has makes restore list those that it can reach.
copies_are_found() {
    run -2 scmt restore --from-nodes --interface eth1 --copy none <"$BATS_FILE_TMPDIR/key"
    [[ $output == *'Choose one'*T*Z-* ]]
}

# is_as_before
is_as_before() {
    eventually 60 node_is node-2 .health up
    settle 1
    diff "$BATS_FILE_TMPDIR/nodes" <(standing)
    diff "$BATS_FILE_TMPDIR/steps" <(set_up_times)
    diff "$BATS_FILE_TMPDIR/key" <(scmt recovery-key)
    eventually 60 idle_slots 2
    [[ $(as ada 'timeout 60 scmt submit --follow hostname') == node-1 ]]
    job_is 1 .state 'done'
    opens master ada her-own-choice
}

@test "the recovery key is for root, and in no log" {
    run -2 as ada 'scmt recovery-key'
    scmt recovery-key >"$BATS_FILE_TMPDIR/key"
    key=$(<"$BATS_FILE_TMPDIR/key")
    [[ $key =~ ^([0-9A-Z]{4}-){6}[0-9A-Z]{4}$ ]]
    said=$(on master journalctl && scmt events && scmt log master)
    [[ $said != *"$key"* ]]
}

@test "a backup is for admins, and one is kept each day" {
    run -2 as ada 'scmt backup mine.tar.gz'
    run -2 scmt backup /no/such/folder/file
    eventually 90 on master sh -c 'tar -tzf /var/lib/scmt/backups/scmt-*.tar.gz scmt-backup.json'
    run -0 on master env TERM=xterm script --quiet --return --command 'scmt backup /cluster/backup' /dev/null
    [[ $output == *'%, '*' of about '* ]]
    scmt backup --no-user-files /root/small
    said=$(on master tar -tzf /root/small)
    [[ $said != *cluster/* ]]
    adas_files >"$BATS_FILE_TMPDIR/files"
    [[ $(on master stat -c %a /cluster/backup) == 600 ]]
    standing >"$BATS_FILE_TMPDIR/nodes"
    set_up_times >"$BATS_FILE_TMPDIR/steps"
    [[ -s $BATS_FILE_TMPDIR/steps ]]
    run -2 scmt restore /cluster/backup
    [[ $output == *--force* ]]
}

@test "a much smaller backup does not replace the earlier one" {
    on master truncate --size 100M /root/large
    run -0 scmt backup --no-user-files /root/large
    [[ $output == *'kept as /root/large.earlier'* ]]
    scmt backup --no-user-files /root/large
    [[ $(on master stat --format %s /root/large.earlier) == 104857600 ]]
}

@test "a backup that lacks something says so, and replaces no whole one" {
    step plugins/mine/master.backup.d/10-broken.sh 'echo no luck; exit 1'
    before=$(on master md5sum /root/small)
    eventually 10 sh -c "! $LAB/lab enter master scmt backup --no-user-files /root/probe"
    run -1 scmt backup --no-user-files /root/small
    [[ $output == *'10-broken.sh failed: no luck'*/root/small.incomplete* ]]
    [[ $(on master md5sum /root/small) == "$before" ]]
    on master rm /etc/scmt/plugins/mine/master.backup.d/10-broken.sh
}

@test "a backup without the folder of an installed plugin is incomplete" {
    on master mv /etc/scmt/plugins/mine /root/mine
    eventually 10 sh -c "$LAB/lab enter master scmt backup --no-user-files /root/probe 2>&1 | grep 'plugin mine failed: Its folder is gone'"
    on master mv /root/mine /etc/scmt/plugins/mine
    eventually 10 scmt backup --no-user-files /root/probe
}

@test "a blank master refuses a damaged backup, and takes over from a whole one" {
    lab reflash master
    lab install
    change_factory_password master
    on master sh -c 'head -c -20 /cluster/backup >/root/cut'
    run -2 scmt restore /root/cut
    [[ $output == *'Nothing was changed'*damaged* ]]
    on master test ! -e /var/lib/scmt/database
    on master rm -r /cluster/home /cluster/jobs
    scmt restore /cluster/backup
    diff "$BATS_FILE_TMPDIR/files" <(adas_files)
    is_as_before
    [[ $(on node-1 wc -l /root/notes) == '1 '* ]]
}

@test "two nodes keep a copy unasked, and doctor says when none can" {
    on node-1 rm -r /var/lib/scmt/copies
    on node-2 rm -r /var/lib/scmt/copies
    scmt user add eve
    eventually 60 has_copy node-1
    eventually 10 has_copy node-2
    for node in node-1 node-2; do on $node sh -c 'cd /var/lib/scmt; rm -r copies; touch copies'; done
    run -1 scmt doctor master
    [[ $output == *'No node has the latest backup (node-1: '* ]]
    for node in node-1 node-2; do on $node rm /var/lib/scmt/copies; done
    scmt doctor master --json | jq -e 'all(.check != "backup")'
}

@test "a blank master finds the boards by either kind of address, and restores with the recovery key alone" {
    lab reflash master
    lab install
    on master rm -r /cluster/home
    run -2 scmt restore --from-nodes --interface eth1 <<<0123-4567-89AB-CDEF-GHJK-MNPQ-RS00
    [[ $output == *'typing mistake'* ]]
    run -2 scmt restore --from-nodes --interface eth1 <<<0123-4567-89AB-CDEF-GHJK-MNPQ-RSSZ
    [[ $output == *'Nothing was changed'*'that this key opens'* ]]
    said=$(on master ip -4 -o address show dev eth1)
    [[ ! $said ]]

    for board in board-1 board-2; do on $board sh -c 'echo 1 >/proc/sys/net/ipv6/conf/eth0/disable_ipv6'; done
    copies_are_found
    # With no DHCP server, they come back without an IPv4 address. The lab need not wait for one.
    for board in board-1 board-2; do on $board systemctl mask systemd-networkd-wait-online.service; done
    lab power-off board-1 board-2
    lab power-on board-1 board-2
    tr A-Z- 'a-z ' <"$BATS_FILE_TMPDIR/key" | scmt restore --from-nodes --interface eth1
    for board in board-1 board-2; do on $board networkctl reconfigure eth0; done
    scmt user list --json | jq -e 'any(.name == "eve")'
    scmt restore --only-user-files /cluster/backup
    [[ $(as ada 'cat thesis') == years ]]
    is_as_before
    [[ $(on node-1 wc -l /root/notes) == '1 '* ]]
}

@test "the cluster moves to MariaDB, and back on another blank master" {
    scmt backup --no-user-files /root/move
    use_mariadb
    run ! on master systemctl restart scmtd
    on master journalctl --unit scmtd | grep 'mysql://localhost/scmt is empty.*had nodes, in /var/lib/scmt/database'
    # Going back works, and a move begins as the manual has it: with the daemon running.
    on master sh -ec 'cd /etc/scmt/conf.d; mv database.yaml /root; systemctl restart scmtd; mv /root/database.yaml .'
    [[ $(scmt nodes --json | jq length) == 2 ]]
    scmt restore /root/move
    [[ $(on master mariadb --skip-column-names scmt <<<'SELECT COUNT(*) FROM devices') == 2 ]]
    is_as_before
    eventually 10 on master grep mysql://localhost/scmt /var/lib/scmt/last-database
    # Without the setting, the daemon must not go back to the day of the move.
    on master mv /etc/scmt/conf.d/database.yaml /root
    run ! on master systemctl restart scmtd
    on master journalctl --unit scmtd | grep '/var/lib/scmt/database is empty.*had nodes, in .*mysql://localhost/scmt'
    on master sh -ec 'mv /root/database.yaml /etc/scmt/conf.d; systemctl restart scmtd'
    scmt backup /cluster/backup
    # A damaged embedded database may be the very reason for the move.
    on master sh -ec 'systemctl stop scmtd; yes noise | head -c 30000 >/var/lib/scmt/database/scmt.mv.db'
    on master mariadb <<<'DROP DATABASE scmt; CREATE DATABASE scmt'
    run -0 scmt restore /cluster/backup
    [[ $output == *'does not open'* && $output != *INFO* ]]
    is_as_before
    lab reflash master
    lab install
    scmt restore /cluster/backup
    is_as_before
}

@test "opening a node in Slurm is judged by its state, as a new controller's error comes at any moment" {
    # ends_as STATE: stand-ins for a controller that reports an error, and leaves the node so.
    ends_as() {
        on master bash -c 'source /usr/share/scmt/plugins/slurm/helpers/states.sh
            state="drain scmt: no member"
            sinfo() { echo "$state"; }
            scontrol() { state=$0; false; }
            open_node node-1' "$1"
    }
    for state in 'unk*' idle 'idle*' mix; do ends_as "$state"; done
    for state in drain 'down*' ''; do run -1 ends_as "$state"; done
}

@test "a board gets its old address from the restored master" {
    board=$(board_of node-1)
    lab power-off "$board"
    eventually 20 node_is node-1 .health down
    lab power-on "$board"
    eventually 60 node_is node-1 .health up
    is_as_before
}

@test "another node takes over the copy of one that is lost" {
    lab power-on board-3
    eventually 30 scmt approve "$(mac_of board-3)"
    settle 2
    lab power-off "$(board_of node-1)"
    eventually 60 has_copy board-3
}
