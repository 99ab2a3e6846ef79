#!/usr/bin/env bats
# The replicated /cluster where containers cannot show it: after real NFS, and with power cuts that lose what is not synced.
# shellcheck disable=SC2016

load helpers

setup_file() {
    LAB_ARCHITECTURE=amd64 vm up master board
    on master sh -c 'growpart /dev/vda 1 && resize2fs /dev/vda1'
    vm install
    scmt init --interface eth0
    board_is_ready
    shares_over_nfs before
}

teardown_file() {
    vm down
}

shared_mode() {
    on master sh -c "echo 'shared: {mode: $1}' >/etc/scmt/conf.d/shared.yaml && systemctl reload scmtd"
    board_is_ready
}

# start_writer HOST NAME: it notes each file that fsync has acknowledged, with the time, on that host's own disk.
start_writer() {
    on master install -d -o odroid "/cluster/$2"
    on "$1" systemd-run --quiet --collect --unit writer --uid odroid perl -MIO::Handle -e '
        open my $log, ">", "/var/tmp/$ARGV[0]" or die;
        for (my $i = 0; ; $i++) {
            open my $file, ">", "/cluster/$ARGV[0]/$i" or die;
            print $file "$i\n" x 2000 and $file->flush and $file->sync and close $file or die;
            print $log "$i ", time, "\n" and $log->flush and $log->sync or die;
            select undef, undef, undef, 0.05;
        }' "$2"
    eventually 120 has_written "$1" "$2" 60
}

# has_written HOST NAME COUNT
has_written() {
    (($(on "$1" grep -c . "/var/tmp/$2") >= $3))
}

# lost_files HOST NAME: for each that is not whole, how many seconds before the last acknowledgement it got its own.
lost_files() {
    on "$1" timeout -s KILL 900 setpriv --reuid odroid --regid odroid --clear-groups perl -e '
        open my $log, "<", "/var/tmp/$ARGV[0]" or die;
        my @noted = map { [split] } grep { /^\d+ \d+$/ } <$log> or die;
        local $/;
        for (@noted) {
            my ($i, $time, $file) = @$_;
            open $file, "<", "/cluster/$ARGV[0]/$i" and <$file> eq "$i\n" x 2000 or print $noted[-1][1] - $time, "\n";
        }' "$2"
}

@test "the files move from NFS, and the board takes a copy" {
    shared_mode replicated
    [[ $(on board su odroid -c 'cat /cluster/before/up /cluster/before/down' | xargs) == 'board master' ]]
    [[ $(on board findmnt --noheadings --output FSTYPE /cluster) == fuse && ! $(on master exportfs) ]]
    scmt install-plugin shared-storage
    eventually 600 metric_is master shared_copies '. == 2'
}

@test "the board's power cut loses no synced file, and the master writes on" {
    start_writer master board-cut
    vm power-off board
    eventually 300 has_written master board-cut $(($(on master grep -c . /var/tmp/board-cut) + 30))
    on master systemctl stop writer
    lost=$(lost_files master board-cut)
    [[ ! $lost ]]
    vm power-on board
    board_is_ready
}

@test "a power cut of both loses no synced file" {
    start_writer board both-cut
    vm power-off master board
    vm power-on master board
    board_is_ready
    lost=$(lost_files board both-cut)
    [[ ! $lost ]]
    lost=$(lost_files master board-cut)
    [[ ! $lost ]]
}

@test "the files move back to NFS" {
    on master rm -r /cluster/both-cut
    shared_mode nfs
    shares_over_nfs after
    lost=$(lost_files master board-cut)
    [[ ! $lost && ! $(on board find /var/lib/scmt-shared -mindepth 1) ]]
}
