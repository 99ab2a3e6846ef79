"""firmware.py ARCHITECTURE [FILE...]: asks to boot on eth0, as a firmware with that DHCP option 93 does.

With 0 it is the ROM of a Raspberry Pi 3, after the exchange in Raspberry Pi's documentation: it never sends a DHCPREQUEST,
ignores an offer without the boot menu, and looks for each file under its serial number first.
It prints the offered address, the server and the boot file, and then each file.
"""

import socket
import struct
import subprocess
import sys

ARCHITECTURE = int(sys.argv[1])
MAC = bytes.fromhex(open("/sys/class/net/eth0/address").read().replace(":", ""))


def options_of(packet):
    found, at = {}, 240
    while packet[at] != 255:
        found[packet[at]] = packet[at + 2:at + 2 + packet[at + 1]]
        at += 2 + packet[at + 1] if packet[at] else 1
    return found


def discover():
    options = {53: b"\1", 55: bytes([1, 3, 43, 60, 66, 67]), 93: struct.pack("!H", ARCHITECTURE), 94: b"\1\2\1",
               97: b"\0RPi4" + bytes(12) if ARCHITECTURE == 0 else bytes(17), 60: b"PXEClient:Arch:%05d:UNDI:002001" % ARCHITECTURE}
    request = struct.pack("!BBBBIHH16x16s192xI", 1, 1, 6, 0, 0x26F30339, 0, 0x8000, MAC, 0x63825363)
    request += b"".join(bytes([code, len(value)]) + value for code, value in options.items()) + b"\xff"
    client = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"eth0")
    client.bind(("", 68))
    client.settimeout(5)
    for _ in range(5):
        client.sendto(request, ("255.255.255.255", 67))
        try:
            offer = client.recv(1500)
        except TimeoutError:
            continue
        if ARCHITECTURE != 0 or b"Raspberry Pi Boot   " in options_of(offer).get(43, b""):
            return offer
    sys.exit("No offer to boot.")


def fetch(server, name):
    client = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    client.settimeout(5)
    client.sendto(b"\0\1" + name.encode() + b"\0octet\0", (server, 69))
    content = b""
    while True:
        packet, sender = client.recvfrom(516)
        if packet[1] != 3:
            return None
        content += packet[4:]
        client.sendto(b"\0\4" + packet[2:4], sender)
        if len(packet) < 516:
            return content


subprocess.run("ip address flush dev eth0; ip link set eth0 up", shell=True, check=True)
offer = discover()
address = socket.inet_ntoa(offer[16:20])
server = options_of(offer)[66].rstrip(b"\0").decode() if ARCHITECTURE == 0 else socket.inet_ntoa(offer[20:24])
print(address, server, offer[108:236].rstrip(b"\0").decode())
subprocess.run(["ip", "address", "add", f"{address}/16", "dev", "eth0"], check=True)
for name in sys.argv[2:]:
    content = (ARCHITECTURE == 0 and name != "bootcode.bin" and fetch(server, f"1a2b3c4d/{name}")) or fetch(server, name)
    if content is None:
        sys.exit(f"No file {name}.")
    print(content.decode(errors="replace").strip())
