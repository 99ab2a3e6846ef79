# What the two watchdogs share. Written by SCMT; edits are overwritten.
#
# A node may run jobs while it holds a lease. The master renews that, or else a majority of the node's voters,
# who are itself and the nodes that the master last heard. A node whose lease runs out ends its jobs. The master gives a
# node up once it, and at least half of those voters, have renewed nothing for longer than a lease lasts.
#
#   ping ROUND EPOCH AGE VOTERS HEARD   from a node to the master, and to its voters while the master is silent
#   pong ROUND VOTERS                   the answer, which renews the lease; only the master's has voters
#
# EPOCH changes whenever the node loses its jobs, which was AGE seconds ago. HEARD are the nodes whose pings it has
# answered lately, or "any" if it has not run long enough to know. A list is addresses and commas, or "-".
package Watchdog;
use strict;
use warnings;
use Exporter 'import';
use IO::Select;
use IO::Socket::INET;

our @EXPORT = qw(ROUND now lease_for silence_for list items listen_on tell_to each_message);

use constant ROUND => 2;
# Only root can send from a port this low, so no user speaks for a node.
use constant PORT => 726;

my $socket;

# In seconds, on a clock that never jumps and that runs on while the host sleeps.
sub now {
    open my $uptime, '<', '/proc/uptime' or die "/proc/uptime: $!\n";
    return (split ' ', <$uptime>)[0];
}

# The time beyond the outage is for a link to come up again.
sub lease_for { return $_[0] * 1.25 + ROUND }

# The time beyond the lease is for the jobs to die.
sub silence_for { return lease_for($_[0]) + 5 * ROUND }

sub list { return @_ ? join(',', sort @_) : '-' }

sub items { return $_[0] =~ /\d+\.\d+\.\d+\.\d+/g }

sub listen_on {
    my ($address) = @_;
    $socket = IO::Socket::INET->new(Proto => 'udp', LocalAddr => $address, LocalPort => PORT, Blocking => 0)
        or die "Cannot use UDP port " . PORT . " of $address: $!\n";
}

sub tell_to {
    my ($address, @words) = @_;
    $socket->send("@words", 0, pack_sockaddr_in(PORT, inet_aton($address)));
}

# Calls the handler with the sender and the words of each message, for one round.
sub each_message {
    my ($handler) = @_;
    my $end = now() + ROUND;
    while ((my $left = $end - now()) > 0) {
        next unless IO::Select->new($socket)->can_read($left);
        my $sender = $socket->recv(my $text, 65_000) or next;
        my ($port, $address) = unpack_sockaddr_in($sender);
        my @words = split ' ', $text;
        $handler->(inet_ntoa($address), @words) if $port == PORT && $text =~ /\A(?:ping( \S+){5}|pong( \S+){2})\z/;
    }
}

1;
