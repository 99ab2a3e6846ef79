#!/usr/bin/perl
# master-watchdog MASTER-ADDRESS OUTAGE: see Watchdog.pm. Written by SCMT; edits are overwritten.
use strict;
use warnings;
use List::Util qw(max uniq);
use POSIX 'WNOHANG';
use lib '/usr/local/lib/scmt/slurm';
use Watchdog;

my ($master, $outage) = @ARGV;
my $RECORDS = '/var/lib/scmt-watchdog';
my $started = now();
# By address. A record is the node's epoch, its outage, the voters that it had, and those that it was sent last.
my (%names, %pinged, %testimony, %records, %given_up, %owed, %running);

$| = 1;
listen_on($master);
while (1) {
    read_names();
    each_message(\&answer);
    for my $node (keys %names) {
        next if $given_up{$node} || !has_ended_its_jobs($node);
        print "$names{$node} has been cut off for so long that it has ended its jobs.\n";
        ($given_up{$node}, $owed{$node}) = (1, []);
    }
    tell_slurm();
}

sub read_names {
    open my $list, '<', '/var/lib/slurm/slurmctld/scmt-nodes' or return;
    %names = map { /^NodeName=(\S+) NodeAddr=(\S+) CPUs/ && $2 ne $master ? ($2 => $1) : () } <$list>;
}

sub is_heard { return defined $pinged{$_[0]} && now() - $pinged{$_[0]} < 3 * ROUND }

sub answer {
    my ($node, $kind, $round, $epoch, $age, $voters, $heard) = @_;
    return unless $kind eq 'ping' && $names{$node} && $age =~ /\A\d+\z/;
    my $now = now();
    ($pinged{$node}, $testimony{$node}) = ($now, $heard);
    delete $owed{$node} if delete $given_up{$node};
    # Just after a start, not all have pinged yet. A node left without voters could never be given up.
    my @candidates = uniq keys %pinged, grep { $names{$_} } items($voters);
    my $next = list(grep { $_ ne $node && $now - ($pinged{$_} // $started) < 5 * ROUND } @candidates);
    my ($old_epoch) = split ' ', record_of($node);
    $owed{$node} = [time - $age] if $old_epoch && $old_epoch ne $epoch;
    store($node, "$epoch $outage $voters $next");
    tell_to($node, 'pong', $round, $next);
}

sub record_of {
    my ($node) = @_;
    return $records{$node} //= do { my $file; open($file, '<', "$RECORDS/$node") && <$file> || '' };
}

# On disk, since a node may stay silent across a restart of the master.
sub store {
    my ($node, $record) = @_;
    return if $record eq record_of($node);
    $records{$node} = $record;
    open my $file, '>', "$RECORDS/$node" or return;
    print $file $record;
}

sub has_ended_its_jobs {
    my ($node) = @_;
    my (undef, $its_outage, @lists) = split ' ', record_of($node);
    return 0 if now() - ($pinged{$node} // $started) < silence_for(max($outage, $its_outage // 0));
    # The node has one of the two lists, as the last answer may have been lost.
    for my $list (@lists ? @lists : list(grep { $_ ne $node } keys %names)) {
        my @voters = items($list);
        my $witnesses = grep { is_heard($_) && $testimony{$_} !~ /\Aany\z|\b\Q$node\E\b/ } @voters;
        return 0 if 2 * $witnesses < 1 + @voters;
    }
    return 1;
}

# In the background, so that a slow controller delays no answer. A failure is tried again.
sub tell_slurm {
    while ((my $child = waitpid -1, WNOHANG) > 0) {
        my ($node, $request) = @{delete $running{$child}};
        delete $owed{$node} if $? == 0 && ($owed{$node} // 0) == $request;
    }
    my %busy = map { $_->[0] => 1 } values %running;
    for my $node (grep { $names{$_} && !$busy{$_} } keys %owed) {
        my $child = fork // next;
        exec '/usr/local/lib/scmt/slurm/give-up-node', $names{$node}, $node, @{$owed{$node}} or die if !$child;
        $running{$child} = [$node, $owed{$node}];
    }
}
