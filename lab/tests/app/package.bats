#!/usr/bin/env bats
# The package itself, and the step from one release to the next.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers

setup_file() {
    fresh_master
    step event.d/device.init.d/80-mine.sh 'echo ran >>/root/mine'
    scmt init --interface eth1 2>"$BATS_FILE_TMPDIR/init"
    add_boards 2
}

built_package() {
    on master cat /var/tmp/scmt.deb >"$BATS_TEST_TMPDIR/scmt.deb"
    echo "$BATS_TEST_TMPDIR/scmt.deb"
}

# next_release: /root/next.deb has a higher version, one changed step and one new step.
next_release() {
    on master bash -ec 'dpkg-deb --raw-extract /var/tmp/scmt.deb /root/next && cd /root/next
        sed -i "/^Version:/s/\$/+1/" DEBIAN/control
        echo "# Changed." >>usr/share/scmt/event.d/device.init.d/30-hostname.sh
        echo true >usr/share/scmt/event.d/master.init.d/85-new.sh
        dpkg-deb -Znone --build . /root/next.deb'
}

# runs: a line for each step's latest run on any host.
runs() {
    local host
    for host in master node-1 node-2; do
        scmt log --json $host | jq -r --arg host $host '.[] | "\($host) \(.step) \(.time)"'
    done | sort
}

kept() {
    on master sh -c 'cat /etc/scmt/*.yaml /etc/scmt/conf.d/* /var/lib/scmt/keys/id_ed25519.pub'
    scmt nodes --json
    scmt user list --json
    scmt token list --json
}

@test "lintian finds no error" {
    run -0 lintian --fail-on error "$(built_package)"
}

@test "the copyright file covers every jar that is not ours" {
    mapfile -t patterns < <(on master dpkg-deb --fsys-tarfile /var/tmp/scmt.deb |
        tar -xO ./usr/share/doc/scmt/copyright | grep -o '\*/[^ ]*')
    jars=$(on master find /usr/share/scmt -name '*.jar' ! -name '*scmt-*')
    [[ $jars ]]
    for jar in $jars; do
        for pattern in "${patterns[@]}"; do
            # shellcheck disable=SC2053 # It is a pattern.
            [[ $jar != $pattern ]] || continue 2
        done
        echo "$jar has no entry"
        return 1
    done
}

@test "an upgrade keeps settings and data, disconnects nobody, and reruns only the steps that changed" {
    on master sh -c 'echo "steps: {parallel: 7}" >>/etc/scmt/scmt.yaml; echo "- user: mine" >>/etc/scmt/credentials.yaml'
    scmt group add rack node-2
    scmt user add ada
    kept >"$BATS_TEST_TMPDIR/kept"
    runs >"$BATS_TEST_TMPDIR/runs"
    daemon=$(daemon_pid)

    next_release
    on master env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /root/next.deb
    settle 2

    [[ $(daemon_pid) != "$daemon" ]]
    diff "$BATS_TEST_TMPDIR/kept" <(kept)
    diff <(runs | comm -13 "$BATS_TEST_TMPDIR/runs" - | cut -d ' ' -f 1,2) - <<END
master 85-new.sh
node-1 30-hostname.sh
node-2 30-hostname.sh
END
    holds node-1 /root/mine ran
    said=$(events_of node-1)
    [[ $said != *disconnected* ]]
    [[ $(as ada 'scmt exec -w @rack whoami') == 'node-2: ada' ]]
}

@test "init tells of the recovery key, and shows it on a terminal only" {
    key=$(scmt recovery-key)
    [[ $(<"$BATS_FILE_TMPDIR/init") == *'scmt recovery-key'* && $(<"$BATS_FILE_TMPDIR/init") != *"$key"* ]]
    [[ $(on master env TERM=xterm script --quiet --command 'scmt init --interface eth1' /dev/null) == *"$key"* ]]
}

@test "a purge keeps the recovery key while boards are enrolled, and a later install restores with it" {
    key=$(scmt recovery-key)
    scmt doctor master --json | jq -e 'all(.check != "backup")'
    run -0 on master apt-get purge --yes scmt
    [[ $output == *'kept the recovery key'* && $output != *"$key"* ]]
    [[ $(on master find /var/lib/scmt -type f -size +0) == /var/lib/scmt/keys/recovery ]]
    lab install
    scmt restore --from-nodes --interface eth1 </dev/null
    settle 2
    [[ $(scmt recovery-key) == "$key" ]]
    holds node-1 /root/mine ran
}

@test "a new cluster on the same boards leaves the old one's copies, also with the same key" {
    key=$(scmt recovery-key)
    on master apt-get purge --yes scmt
    lab install
    on master sh -c 'printf "%s\n" "- {user: odroid, password: my-own}" >/etc/scmt/credentials.yaml'
    scmt init --interface eth1
    for board in board-1 board-2; do
        on $board sh -c 'echo odroid:my-own | chpasswd; networkctl reconfigure eth0'
    done
    settle 2
    [[ $(scmt recovery-key) == "$key" ]]
    scmt doctor master --json | jq -e 'all(.check != "backup")'
    run -2 scmt restore --from-nodes --interface eth1 --force </dev/null
    [[ $output == *'Several clusters'* ]]
}

@test "a purge leaves nothing once no board depends on the key" {
    lab power-off board-1 board-2
    lab reflash master
    lab install
    scmt init --interface eth1
    on master apt-get purge --yes scmt
    on master test ! -e /var/lib/scmt
}
