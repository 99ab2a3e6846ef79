#!/usr/bin/perl
# count.pl ADDRESS PORT 0|1: asks the metadata server, and prints the fields that copies.sh names. 1 leaves out the disks
# that are marked for removal. mfscli tells the same, but takes many seconds to start on a slow board.
# The packets are described in MooseFS's MFSCommunication.h.
use strict;
use warnings;
use IO::Socket::INET;
use List::Util qw(max min sum0);

my ($address, $port, $staying) = @ARGV;
alarm 20;
my $server = IO::Socket::INET->new(PeerAddr => $address, PeerPort => $port) or exit 1;

sub take {
    my ($length) = @_;
    (read($server, my $bytes, $length) // -1) == $length or exit 1;
    return $bytes;
}

# An answer has the next type. Others, such as keep-alives, may come before it.
sub ask {
    my ($type) = @_;
    print $server pack('NN', $type, 0);
    while (1) {
        my ($answer, $length) = unpack 'NN', take(8);
        my $body = take($length);
        return $body if $answer == $type + 1;
    }
}

# How much fits into these numbers of bytes, one for each host. A large disk is of use only as far as the others can take the
# second copies. A host that is alone keeps one copy.
sub fitting {
    my $all = sum0 @_;
    return @_ < 2 ? $all : min($all / 2, $all - max @_);
}

my ($GET_VERSION, $CSERV_LIST, $CHUNKS_MATRIX) = (10, 500, 516);

# MooseFS 4 adds a second address.
my $second_address = unpack('n', ask($GET_VERSION)) >= 4 ? 'x4' : '';
my @fields = unpack "(x4 a4 $second_address x4 NN NN x41)*", ask($CSERV_LIST);
my (@sizes, @free, @hosts);
while (my ($ip, $used_high, $used_low, $size_high, $size_low) = splice @fields, 0, 5) {
    next unless $size_high || $size_low;
    push @sizes, $size_high * 2**32 + $size_low;
    push @free, $sizes[-1] - ($used_high * 2**32 + $used_low);
    push @hosts, join '.', unpack 'C4', $ip;
}

# A row for each number of copies that is wanted, and a column for each number that there is. Row 0 is for deleted files.
my ($is_counting, @chunks) = unpack 'C x' . ($staying * 484) . ' N121', ask($CHUNKS_MATRIX);
# While a chunk server comes or goes, the counts may be too good.
my ($missing, $single) = (0, $is_counting ? 1 : 0);
$missing += $chunks[11 * $_] for 1 .. 10;
$single += $chunks[11 * $_ + 1] for 2 .. 10;

printf "%d %d %d %.0f %.0f %s\n", scalar @hosts, $single, $missing, fitting(@free), fitting(@sizes), "@hosts";
