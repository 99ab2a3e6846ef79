"""Makes each kind of change that programs make to a file system, in the current folder."""
import fcntl
import os
import struct


def write(name, mode="w"):
    with open(name, mode) as file:
        file.write("text")


for name in ("a,b", "(c)", "d%2C", "e\nf", "g: 1|h", os.fsdecode(b"\xff")):
    write("new")
    os.rename("new", name)
    os.symlink(name, name + ".symlink")
    os.link(name, name + ".link")

write("changed")
write("changed", "a")
os.truncate("changed", 3)
os.truncate("changed", 70 << 20)
os.chmod("changed", 0o4751)
os.utime("changed", (1, 2))
os.setxattr("changed", "user.kept", b"a,b)\0")
os.setxattr("changed", "user.largest", bytes(65536))
os.setxattr("changed", "user.removed", b"")
os.removexattr("changed", "user.removed")
os.mkfifo("pipe")

# The kernel's form of: user::rwx user:7:rwx group::r-x mask::rwx other::---
entries = ((1, 7, -1), (2, 7, 7), (4, 5, -1), (16, 7, -1), (32, 0, -1))
os.mkdir("acl")
os.setxattr("acl", "system.posix_acl_default", b"\2\0\0\0" + b"".join(struct.pack("<HHi", *entry) for entry in entries))
os.mkdir("setgid")
os.chown("setgid", -1, 7)
os.chmod("setgid", 0o2775)
for parent in ("acl", "setgid"):
    os.mkdir(parent + "/folder")
    write(parent + "/folder/file")

for lock in (fcntl.flock, fcntl.lockf):
    for ending in ("unlock", "close", "delete"):
        with open("locked", "w") as locked:
            lock(locked, fcntl.LOCK_EX)
            if ending == "unlock":
                lock(locked, fcntl.LOCK_UN)
            elif ending == "delete":
                os.unlink("locked")
                locked.write("text")

# MooseFS does not log the second of these. So many would take minutes if each cost a run of MooseFS.
for _ in range(500):
    with open("changed") as first, open("changed") as second:
        fcntl.flock(first, fcntl.LOCK_EX)
        fcntl.flock(first, fcntl.LOCK_SH | fcntl.LOCK_NB)
        fcntl.flock(second, fcntl.LOCK_SH)

os.mkdir("last")
