#!/usr/bin/perl
# node-watchdog MASTER-ADDRESS OUTAGE: see Watchdog.pm. Written by SCMT; edits are overwritten.
use strict;
use warnings;
use lib '/usr/local/lib/scmt/slurm';
use Watchdog;

my ($master, $outage) = @ARGV;
my $MASTER_LOST = '/run/scmt-watchdog/master-lost';
my $LEASE = '/run/scmt-watchdog/lease';
my $started = now();
my ($boot, $jobless) = boot();
my ($renewed, $master_heard, $losses, $has_ended_jobs) = ($started, $started, 0, 0);
my (@voters, %answered);
# A restart must not renew the lease.
if (open my $file, '<', $LEASE) {
    ($renewed, @voters) = split ' ', <$file> // $started;
}

$SIG{CHLD} = 'IGNORE';
$| = 1;
listen_on('0.0.0.0');
for (my $round = 1;; $round++) {
    my $began = now();
    my $is_lost = $began - $master_heard > 2 * ROUND;
    my @ping = ('ping', "$$.$round", "$boot.$losses", int($began - $jobless), list(@voters), heard($began));
    my %votes;
    tell_to($_, @ping) for $master, $is_lost ? @voters : ();
    each_message(sub {
        my ($sender, $kind, $asked, $new_voters) = @_;
        if ($kind eq 'ping') {
            $answered{$sender} = now();
            tell_to($sender, 'pong', $asked, '-');
        } elsif ($asked eq "$$.$round" && $sender eq $master) {
            ($master_heard, @voters) = ($began, items($new_voters));
        } elsif ($asked eq "$$.$round") {
            $votes{$sender} = 1;
        }
    });
    # Its own vote counts without the network, which may be what has failed.
    my $majority = 2 * (1 + grep { $votes{$_} } @voters) > 1 + @voters;
    ($renewed, $has_ended_jobs) = ($began, 0) if $master_heard == $began || $majority;
    if (open my $file, '>', $LEASE) {
        print $file "$renewed @voters";
    }
    note_master($master_heard == $began, $is_lost);
    end_jobs() if !$has_ended_jobs && now() - $renewed > lease_for($outage);
}

# A name for this boot, and its time. In a container, the kernel's boot is not the host's.
sub boot {
    open my $id, '<', '/proc/sys/kernel/random/boot_id' or die "boot_id: $!\n";
    open my $init, '<', '/proc/1/stat' or die "/proc/1/stat: $!\n";
    my $ticks = (split ' ', <$init>)[21];
    return (substr(<$id>, 0, 8) . "-$ticks", $ticks / 100);
}

sub heard {
    my $since = $_[0] - silence_for($outage);
    delete @answered{grep { $answered{$_} < $since } keys %answered};
    return $started > $since ? 'any' : list(keys %answered);
}

sub note_master {
    my ($answers, $was_lost) = @_;
    if (!$answers) {
        open my $mark, '>', $MASTER_LOST;
    } elsif (unlink($MASTER_LOST) && $was_lost) {
        # Makes slurmd report at once. The controller would ask only every 100 s.
        exec qw(systemctl --no-block try-reload-or-restart slurmd.service) or die if !(fork // 1);
    }
}

sub end_jobs {
    print "Cut off from the master and from the other nodes. Ending every job, which may now run elsewhere.\n";
    system '/usr/local/lib/scmt/slurm/end-jobs';
    ($has_ended_jobs, $jobless) = (1, now());
    $losses++;
}
