#!/usr/bin/env bats
# The master is lost, and comes back from a backup. The tests run in order.
# shellcheck disable=SC2016
load ../helpers
load ../jobs

setup_file() {
    slurm_cluster 2
    step plugins/mine/master.init.d/10-secret.sh 'mkdir -p $SCMT_STATE_DIR/export; cd $SCMT_STATE_DIR/export; [[ -e secret ]] || echo $RANDOM$RANDOM >secret'
    step plugins/mine/device.init.d/10-note.sh 'cat $SCMT_STATE_DIR/export/secret >>/root/notes'
    scmt install-plugin mine
    scmt group add rack node-1
    scmt drain node-2
    as ada 'scmt submit --follow true'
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

# is_as_before
is_as_before() {
    eventually 60 node_is node-2 .health up
    settle 1
    diff "$BATS_FILE_TMPDIR/nodes" <(standing)
    diff "$BATS_FILE_TMPDIR/steps" <(set_up_times)
    eventually 60 idle_slots 2
    [[ $(as ada 'timeout 60 scmt submit --follow hostname') == node-1 ]]
    job_is 1 .state 'done'
}

@test "a backup is for admins, and one is kept each day" {
    run -2 as ada 'scmt backup mine.tar.gz'
    run -2 scmt backup /no/such/folder/file
    eventually 90 on master sh -c 'tar -tzf /var/lib/scmt/backups/scmt-*.tar.gz scmt-backup.json'
    scmt backup /cluster/backup
    [[ $(on master stat -c %a /cluster/backup) == 600 ]]
    standing >"$BATS_FILE_TMPDIR/nodes"
    set_up_times >"$BATS_FILE_TMPDIR/steps"
    [[ -s $BATS_FILE_TMPDIR/steps ]]
    run -2 scmt restore /cluster/backup
    [[ $output == *--force* ]]
}

@test "a blank master refuses a damaged backup, and takes over from a whole one" {
    lab reflash master
    lab install
    on master sh -c 'head -c -20 /cluster/backup >/root/cut'
    run -2 scmt restore /root/cut
    [[ $output == *'Nothing was changed'*damaged* ]]
    on master test ! -e /var/lib/scmt/database
    scmt restore /cluster/backup
    is_as_before
    [[ $(on node-1 wc -l /root/notes) == '1 '* ]]
}

@test "the cluster moves to MariaDB, and back on another blank master" {
    scmt backup /root/move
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
    scmt backup /cluster/backup
    # The embedded database that is left behind may be the very reason for the move.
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
