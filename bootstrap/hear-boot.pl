# hear-boot.pl INTERFACE: prints the MAC and the options 93 and 97 of each DHCP client that asks to boot, until its input ends.
# It sends nothing. The DHCP server has the port, so this needs a packet socket, which Java cannot open.
use strict;
use warnings;
use Socket;

my ($AF_PACKET, $IP, $SO_ATTACH_FILTER) = (17, 0x0800, 26);
open my $index, '<', "/sys/class/net/$ARGV[0]/ifindex" or exit 1;
socket(my $socket, $AF_PACKET, SOCK_DGRAM, 0) or die "socket: $!\n";
# The kernel passes on only UDP to port 67, and not the nodes' NFS.
my $filter = pack '(S C C L)*', 0x30, 0, 0, 9, 0x15, 0, 3, 17, 0x28, 0, 0, 22, 0x15, 0, 1, 67, 0x06, 0, 0, 1500, 0x06, 0, 0, 0;
setsockopt($socket, SOL_SOCKET, $SO_ATTACH_FILTER, pack('S x![P] P', 6, $filter)) or die "filter: $!\n";
bind($socket, pack('S n i x12', $AF_PACKET, $IP, scalar <$index>)) or die "$ARGV[0]: $!\n";

$| = 1;
my $watched = '';
vec($watched, $_, 1) = 1 for fileno STDIN, fileno $socket;
while (select(my $ready = $watched, undef, undef, undef) > 0) {
    exit if vec($ready, fileno STDIN, 1);
    # The port has gone down, and may come back as another.
    my $sender = recv($socket, my $packet, 1500, 0) or exit;
    my %options;
    for (my $at = 268; $at + 1 < length $packet && (my $code = vec $packet, $at, 8) != 255;) {
        my $length = $code ? vec($packet, $at + 1, 8) : -1;
        $options{$code} = substr $packet, $at + 2, $length if $code;
        $at += 2 + $length;
    }
    next if length($options{93} // '') < 2;
    print join(' ', join(':', unpack 'x12 (H2)6', $sender), unpack('n', $options{93}), unpack('H*', $options{97} // '')), "\n";
}
