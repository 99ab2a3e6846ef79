# Leans on the daemon of this host, over loopback. Dies unless every request gets an answer.
use strict;
use warnings;
use IO::Socket::INET;

sub connection { IO::Socket::INET->new('127.0.0.1:7268') or die "connect: $!\n" }

open(my $file, '<', '/var/lib/scmt/tokens/hook') or die;
chomp(my $token = <$file>);
my @idle = map { connection() } 1 .. 1000;
my $busy = connection();

# The last packet of the answer.
sub ask {
    print $busy "$_[0]\n";
    while (<$busy>) { return $_ if /"done"|"error"/ }
    die "the daemon hung up\n";
}

ask('x' x 5_000_000) =~ /at most 1 MiB/ or die "a huge packet was not refused\n" for 1 .. 20;

for my $n (1 .. 10_000) {
    my $lease = sprintf '"mac":"02:00:00:00:%02x:%02x","ip":"10.46.%d.%d"', $n >> 8, $n & 255, 100 + ($n >> 8), $n & 255;
    my $answer = ask(qq({"version":1,"token":"$token","action":"register-device","arguments":{$lease}}));
    $answer =~ /"done"|"busy"/ or die $answer;
}
