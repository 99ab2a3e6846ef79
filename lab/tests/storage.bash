# shellcheck shell=bash disable=SC2016
# What the tests of the replicated /cluster share. Under it lies the lab's own /cluster, which stands in for NFS.

# shared_mode MODE [HOST]
shared_mode() {
    put "${2:-master}" /etc/scmt/conf.d/shared.yaml <<<"shared: {mode: $1}"
    on "${2:-master}" systemctl reload scmtd
}

is_replicated() {
    local host
    for host; do
        on "$host" grep -q ':9421 /cluster ' /proc/mounts || return 1
    done
}

is_plain() {
    local host
    for host; do
        finds_nothing on "$host" grep ':9421 ' /proc/mounts || return 1
    done
}

# Files of each kind that a move must keep as they are.
put_sample_files() {
    on master bash -ec 'mkdir -p /cluster/sample && cd /cluster/sample
        head -c 70M /dev/urandom >large && ln large twin && ln -s large link && mkfifo pipe && truncate -s 5M sparse && mkdir -m 2750 empty
        for i in {1..30}; do echo "$i" >"small $i"; done
        echo odd >$'\''not \xff UTF-8\n'\''
        chown -R --no-dereference 3001:3001 . && touch -d 2020-02-02 "small 1"'
    sample_digest node-1 >"$BATS_FILE_TMPDIR/digest"
}

# sample_is_whole HOST...
sample_is_whole() {
    local host
    for host; do
        [[ $(sample_digest "$host") == "$(<"$BATS_FILE_TMPDIR/digest")" ]] || return 1
    done
}

# sample_digest HOST: of the names, owners, modes, times, links and contents.
sample_digest() {
    on "$1" setpriv --reuid 3001 --regid 3001 --clear-groups bash -ec 'cd /cluster/sample
        { find . -printf "%p %y %U %G %m %l\n" -type f -printf "%p %Ts %n\n"; find . -type f -exec sha256sum {} +; } | sort | sha256sum'
}

# The files of the lab's own /cluster, which the mirror still sees.
old_files() {
    on mirror find /cluster -mindepth 1 ! -type d
}

# Both masters are there, and doctor finds nothing wrong with /cluster.
is_safe() {
    local findings
    is_whole || return 1
    findings=$(scmt doctor master --json) || true
    echo "$findings"
    jq -e 'all(tostring | contains("/cluster") | not)' <<<"$findings"
}

# copies_are JQ-TEST
copies_are() {
    metric_is master shared_copies "$1"
}

# chunks_on HOST
chunks_on() {
    on "$1" sh -c 'find /var/lib/scmt-shared -name "chunk_*.mfs" 2>/dev/null | wc -l'
}

# damage_log HOST: as a card can. MooseFS would stop reading at 3 kB before the end of its newest log of changes.
damage_log() {
    on "$1" bash -ec 'source /usr/share/scmt/moosefs/common.sh
        read_plan $OWN_PLAN
        log=$HOME_FOLDER/metadata/$(<$RUN/term)/changelog.0.mfs
        printf "\377\0garbage\n%.0s" {1..50} | dd of=$log oflag=seek_bytes seek=$(($(stat --format %s $log) - 3000)) conv=notrunc,fsync status=none'
}

# reaches HOST USER ADDRESS PORT
reaches() {
    on "$1" setpriv --reuid "$2" --regid "$(on "$1" id -g "$2")" --clear-groups timeout 2 bash -c ": </dev/tcp/$3/$4"
}

# start_writer NODE: as ada, it writes and syncs one file after another, and notes each on the node's own disk.
start_writer() {
    put "$1" /usr/local/bin/writer 755 <<'END'
#!/bin/bash
folder=/cluster/home/ada/$HOSTNAME.$EPOCHSECONDS
mkdir "$folder"
for ((i = 0; ; i++)); do
    seq "$i" $((i + 2000)) | dd of="$folder/$i.new" conv=fsync status=none && mv "$folder/$i.new" "$folder/$i" && echo "$folder/$i"
    sleep 0.2
done >>/var/tmp/acknowledged 2>>/var/tmp/failures
END
    on "$1" systemd-run --quiet --collect --unit writer --uid ada writer
}

# acknowledged NODE
acknowledged() {
    on "$1" sh -c 'cat /var/tmp/acknowledged 2>/dev/null | wc -l'
}

# writes_go_on NODE: it gets ten files further.
writes_go_on() {
    eventually 120 has_acknowledged "$1" $(($(acknowledged "$1") + 10))
}

# has_acknowledged NODE COUNT
has_acknowledged() {
    (($(acknowledged "$1") >= $2))
}

# nothing_is_lost WRITER READER: each acknowledged file is there in full, and no write has failed.
nothing_is_lost() {
    local names
    names=$(on "$1" cat /var/tmp/acknowledged)
    [[ $names ]] && finds_nothing on "$1" grep . /var/tmp/failures &&
        on "$2" timeout -s KILL 120 su ada -c 'perl -lne "(\$i) = /(\d+)\$/; local \$/; open F, \$_ and <F> eq join(qq(\n), \$i..\$i + 2000, q()) or print(qq(lost \$_)), \$bad = 1; END { exit \$bad }"' <<<"$names"
}
