# hear-arp.pl INTERFACE: prints the MAC and the address of whoever sends ARP there, until its input ends.
# It sends nothing. Perl, because every Debian has it, and neither Java nor Bash can open such a socket.
use strict;
use warnings;
use Socket;

my ($AF_PACKET, $ARP, $QUIET_SECONDS, $MOST_AT_A_TIME) = (17, 0x0806, 30, 4096);
open my $index, '<', "/sys/class/net/$ARGV[0]/ifindex" or exit 1;
socket(my $socket, $AF_PACKET, SOCK_DGRAM, 0) or die "socket: $!\n";
bind($socket, pack('S n i x12', $AF_PACKET, $ARP, scalar <$index>)) or die "$ARGV[0]: $!\n";

$| = 1;
my ($watched, $since, %told) = ('', time);
vec($watched, $_, 1) = 1 for fileno STDIN, fileno $socket;
while (select(my $ready = $watched, undef, undef, undef) > 0) {
    exit if vec($ready, fileno STDIN, 1);
    # The port has gone down, and may come back as another.
    my $sender = recv($socket, my $packet, 64, 0) or exit;
    next if length $packet < 28 || unpack('x2 n', $packet) != 0x0800;
    ($since, %told) = (time) if abs(time - $since) >= $QUIET_SECONDS;
    my $line = join(':', unpack 'x12 (H2)6', $sender) . ' ' . inet_ntoa(substr $packet, 14, 4);
    print "$line\n" if keys %told < $MOST_AT_A_TIME && !$told{$line}++;
}
