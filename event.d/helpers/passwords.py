"""What passwords.sh does in Perl, for a board without Perl.

passwords.py hash SALT <PASSWORD
passwords.py opened-by PASSWORD...
"""

import ctypes
import re
import sys


def load_crypt():
    """Python 3.13 has no crypt module, so this calls the system's library."""
    for name in ("libcrypt.so.2", "libcrypt.so.1"):
        try:
            function = ctypes.CDLL(name).crypt
        except OSError:
            continue
        function.argtypes = (ctypes.c_char_p, ctypes.c_char_p)
        function.restype = ctypes.c_char_p
        return function
    sys.exit("This system has no libcrypt. Install Perl on it.")


def entries(path):
    with open(path, "rb") as file:
        return [line.split(b":") for line in file.read().splitlines() if b":" in line]


def opened_by(crypt, passwords):
    users = {entry[0] for entry in entries("/etc/passwd") if len(entry) > 4 and re.match(b"SCMT user(,|$)", entry[4])}
    for name, hashed, *_ in entries("/etc/shadow"):
        if name in users or hashed.startswith((b"!", b"*", b"$6$scmt")):
            continue
        if not hashed or any(crypt(name if word == b"NAME" else word, hashed) == hashed for word in passwords):
            yield name


def main(command, *words):
    crypt = load_crypt()
    words = [word.encode() for word in words]
    if command == "hash":
        lines = [crypt(sys.stdin.buffer.readline().rstrip(b"\n"), words[0]) or b""]
    else:
        lines = opened_by(crypt, words)
    sys.stdout.buffer.writelines(line + b"\n" for line in lines)


main(*sys.argv[1:])
