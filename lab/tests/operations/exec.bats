#!/usr/bin/env bats
# Commands and files on many nodes at once.
# shellcheck disable=SC2016,SC2088,SC2154 # Single quotes are for the nodes' shell, and bats sets stderr.
load ../helpers

setup_file() {
    fresh_cluster 3
    install_on master clustershell
}

# runs NODE PATTERN
runs() {
    on "$1" pgrep --full --exact "$2"
}

is_quiet() {
    ! runs "$@"
}

@test "exec names each line, and the nodes that failed" {
    run -1 --separate-stderr scmt exec -- 'echo "$HOSTNAME $(id -un) $PWD"; [[ $HOSTNAME == node-1 ]] || { echo no >&2; exit 4; }'
    [[ $(sort <<<"$output" | xargs) == 'node-1: node-1 root /root node-2: node-2 root /root node-3: node-3 root /root' ]]
    [[ $stderr == *'node-2: no'* && $stderr == *'node-[2-3]: Exit status 4.' ]]
    [[ $(scmt exec -w node-1,master --json -- printf '%s|' 'a b' '$x' ü | jq -c 'map([.node, .exit, .stdout])') == \
        '[["master",0,"a b|$x|ü|"],["node-1",0,"a b|$x|ü|"]]' ]]
    [[ $(scmt exec -b -x node-2 -- echo same | xargs) == *' node-[1,3] (2) '*' same' ]]
    [[ $(scmt exec --diff -- 'echo ${HOSTNAME/[12]/}') == *$'-node-\n+node-3' ]]
}

@test "standard input reaches every node, also those that start late" {
    head -c 3000000 /dev/urandom >"$BATS_TEST_TMPDIR/input"
    sum=$(sha256sum <"$BATS_TEST_TMPDIR/input")
    [[ $(scmt exec -f 1 -N -- sha256sum <"$BATS_TEST_TMPDIR/input") == "$sum"$'\n'"$sum"$'\n'"$sum" ]]
    [[ $(yes | scmt exec -N -- head -n 1 | xargs) == 'y y y' ]]
}

@test "lines come while another node hangs, and Ctrl-C ends the processes" {
    on master bash -c 'env --default-signal=INT scmt exec -- "[[ \$HOSTNAME == node-1 ]] || echo early; sleep 771 | sleep 772" >/root/said & echo $! >/root/pid' 3>&- 2>/dev/null
    eventually 20 on master grep -q node-3 /root/said
    eventually 5 runs node-1 'sleep 772'
    on master bash -c 'kill -INT $(</root/pid)'
    for node in node-1 node-2 node-3; do
        eventually 5 is_quiet "$node" 'sleep 77.'
    done
}

@test "the time limit ends the processes" {
    run -1 scmt exec -u 1 -- 'trap "" TERM; nohup sleep 773 &>/dev/null & sleep 774'
    [[ $output == *'node-[1-3]: Stopped at the time limit of 1 s.'* ]]
    is_quiet node-2 'sleep 77.'
}

@test "copy keeps modes and links, and replaces a running program" {
    on master bash -c 'mkdir -p /root/app/"a b"; cp /bin/sleep /root/app/run; chmod 750 /root/app/run
        echo old >"/root/app/a b/-ü"; chmod 600 "/root/app/a b/-ü"; ln -s run /root/app/link'
    run -0 scmt copy app /opt/new/
    [[ $output == 'Copied 3 files, '*' to node-[1-3].' ]]
    scmt exec -- 'echo mine >/opt/new/app/own; /opt/new/app/run 60 &>/dev/null &'
    put master '/root/app/a b/-ü' 640 <<<new
    scmt copy app /opt/new
    [[ $(on node-3 bash -c 'cd /opt/new/app; stat -c %a run a*/*; readlink link; cat a*/* own; ls -A ..' | xargs) == '750 640 run new mine app' ]]
    scmt copy -w node-1 'app/a b/-ü' /etc/renamed
    holds node-1 /etc/renamed new
    run -1 scmt copy app/run /no/such/place
    [[ $output == *'There is no folder /no/such/'* ]]
}

@test "copy leaves a folder's mode alone and follows no user's link, and fetch loses no namesake" {
    on master bash -c 'mkdir -p /root/overlay/tmp/data && echo new >/root/overlay/tmp/data/file'
    on node-1 su odroid -c 'ln -s /etc /tmp/data'
    run -1 scmt copy overlay/. /
    [[ $output == *"/tmp/data is another user's link"* ]]
    on node-1 test ! -e /etc/file
    [[ $(on node-2 bash -c 'stat -c %a /tmp; cat /tmp/data/file' | xargs) == '1777 new' ]]
    on node-1 ln -s /tmp/data/motd /srv/roots-link
    for place in /tmp/data/ /srv/roots-link; do
        run -1 scmt copy -w node-1 overlay/tmp/data/file $place
        [[ $output == *"/tmp/data is another user's link"* ]]
    done
    run -1 scmt copy overlay '~odroid/'
    run -1 scmt fetch '/sys/class/net/*/address' out
    [[ $output == *'have the same name'* ]]
}

@test "a copy that is cut short replaces nothing" {
    put node-1 /opt/big/file <<<old
    on master truncate --size 3G /root/file
    run -124 on master timeout 2 scmt copy -w node-1 file /opt/big/file
    eventually 10 on node-1 bash -c '[[ $(ls -A /opt/big) == file ]]'
    holds node-1 /opt/big/file old
}

@test "a large copy flows from node to node" {
    # A virtual cable reports 10 Gbit/s.
    on master sh -c 'echo 100 >/run/speed && mount --bind /run/speed /sys/class/net/eth1/speed && head -c 20000000 /dev/urandom >/root/large'
    before=$(on master cat /sys/class/net/eth1/statistics/tx_bytes)
    scmt copy large /var/tmp/
    (($(on master cat /sys/class/net/eth1/statistics/tx_bytes) - before < 30000000))
    on master umount /sys/class/net/eth1/speed
    [[ $(scmt exec -N 'sha256sum </var/tmp/large' | uniq) == "$(on master sh -c 'sha256sum </root/large')" ]]
}

@test "fetch puts each node's files in a folder of its own" {
    scmt exec -- 'mkdir -p /srv/logs; hostname >/srv/a.log; hostname >/srv/logs/b; chmod 4711 /srv/logs/b'
    scmt fetch '/srv/*.log' /srv/logs /etc/os-release /proc/version got
    [[ $(on master bash -c 'cd got; ls -A; cd node-2; cat a.log logs/b; stat -c %a logs/b' | xargs) == 'node-1 node-2 node-3 node-2 node-2 711' ]]
    on master grep -q Debian got/node-1/os-release
    on master grep -q Linux got/node-1/version
    run -1 scmt fetch /srv/none got
    [[ $output == *'There is no /srv/none'* ]]
}

@test "names that are not UTF-8 survive a copy and a fetch, and are refused as arguments" {
    on master bash -c 'mkdir latin; echo one >latin/$'"'m\344rz'"'; echo two >latin/$'"'m\366rz'"'; mkdir latin/$'"'\345'"
    scmt copy latin /srv/
    [[ $(scmt fetch -w node-1 /srv/latin back) == 'Fetched 2 files'* ]]
    on master diff -r latin back/node-1/latin
    run -2 on master bash -c 'scmt copy latin/m* /srv/'
    [[ $output == *'not UTF-8'* ]]
    on master bash -c 'cd latin/$'"'\345'"' && scmt fetch -w node-2 /etc/hostname here && test -s here/node-2/hostname'
}

@test "copy writes through a link as cp does, and replaces no device, and fetch names a pipe" {
    on node-1 sh -c 'mkdir /srv/odd; cd /srv/odd; echo old >/run/real; ln -s /run/real link; ln -s nowhere dangling; mkfifo pipe; echo kept >plain'
    put master /root/note <<<new
    scmt copy -w node-1 note /srv/odd/link
    on node-1 test -L /srv/odd/link
    holds node-1 /run/real new
    for place in /dev/null /srv/odd/pipe /srv/odd/dangling; do
        run -1 scmt copy -w node-1 note $place
        [[ $output == *"$place is a "* ]]
    done
    on node-1 test -c /dev/null -a -p /srv/odd/pipe
    run -1 scmt fetch -w node-1 /srv/odd odd
    [[ $output == *'/srv/odd/pipe is left out'* ]]
    holds master /root/odd/node-1/odd/plain kept
}

@test "a destination in the shared folder is written once" {
    scmt user add ada
    as ada 'mkdir -p /tmp/proj/src && touch /tmp/proj/src/{1..50}'
    for destination in '~/new/' '~/new/' "'~/other/'" third/; do
        [[ $(as ada "scmt copy /tmp/proj $destination") == 'Copied 50 files, 0 B, to node-[1-3].' ]]
    done
    [[ $(as ada 'find new other third -type f | wc -l') == 150 ]]
    as ada 'scmt copy /tmp/proj /tmp/'
    on node-3 test -e /tmp/proj/src/50
}

@test "lost output is a failure, and no state of the shell gives a stack trace" {
    for line in 'nodes --json >/dev/full' 'nodes >&-' '--help >/dev/full' 'events -f >/dev/full' 'exec echo a >/dev/full' 'key >/dev/full'; do
        run -1 on master bash -c "timeout 20 scmt $line"
        [[ $output == 'scmt: Cannot write the output: '* ]]
    done
    run -2 on master bash -c 'mkdir gone; cd gone; rmdir ../gone; scmt nodes'
    [[ $output == *'folder has been deleted'* && $output != *java* ]]
    run -1 on master env TMPDIR=/nowhere scmt exec -b hostname
    [[ $output == *'There is no /nowhere'* && $output != *java* ]]
    for state in 'exec <&-' 'export JAVA_TOOL_OPTIONS=-XX:+UseSerialGC' 'unset HOME PATH' 'export LC_ALL=POSIX TZ=Nowhere' 'ulimit -v 2500000'; do
        run -0 on master bash -c "$state; /usr/bin/scmt nodeset -e node-1"
        [[ $output == node-1 ]]
    done
}

@test "ssh opens root's shell on a node" {
    [[ $(scmt ssh node-2 <<<'echo $USER $HOSTNAME') == 'root node-2' ]]
    run -5 scmt ssh node-2 -- 'exit 5'
}

@test "node sets give what ClusterShell gives" {
    for set in 'n[1-20/3]' 'n[007-012],n[7-12]' 'n[1-9]!n[2-4]&n[1-6]^n[6-7]' 'b2,a10,a9,a,b1' 'r[1-2]-n[08-10].lan' 'n[1-2]0,n1[1-2]'; do
        for mode in --expand --fold; do
            [[ $(scmt nodeset "$mode" "$set") == "$(on master nodeset "$mode" "$set")" ]]
        done
    done
}

@test "groups select nodes wherever nodes are taken" {
    scmt group add Rack 'node-[1-2]'
    node_is node-2 '.groups[0]' rack
    [[ $(scmt exec -g rack -x node-1 -- echo x) == 'node-2: x' ]]
    [[ $(scmt nodeset --fold '@all!@rack') == node-3 ]]
    scmt group remove rack
    run -2 scmt nodes @rack
    run -2 scmt exec -w '@all!nod-1' -- touch /root/slip
    run -2 scmt exec -w @down -- true
    run -2 scmt exec -w 'node-[1-' -- true
    [[ $output == *'column 9'* ]]
}

@test "a node out of reach is a failure if it was asked for" {
    lab unplug "$(board_of node-3)"
    run -1 scmt exec -w 'node-[2-3]' -- echo here
    [[ $output == 'node-2: here'*'node-3: '* ]]
    eventually 10 node_is node-3 .health down
    run -0 scmt exec -- true
    [[ $output == *'Skipped'*node-3* ]]
    [[ $(scmt exec -a --json -- true | jq -c '.[2] | [.exit, (.error | test("unreachable"))]') == '[null,true]' ]]
}
