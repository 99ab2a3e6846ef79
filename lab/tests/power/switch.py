"""A PoE switch for snmpd's pass_persist, after RFC 2863, 3621, 4188 and 4363.

Port N is board N, and has the interface index 1000 + N. Port 8 is the master's. The lab keeps the files in /cluster/power.
"""

import pathlib
import sys

FILES = pathlib.Path("/cluster/power")
POE = (1, 3, 6, 1, 2, 1, 105, 1)
BRIDGE = (1, 3, 6, 1, 2, 1, 17)
INTERFACES = (1, 3, 6, 1, 2, 1, 2, 2, 1)
EXTENSIONS = (1, 3, 6, 1, 2, 1, 31, 1, 1, 1)


def table():
    rows = {}
    live = (FILES / "live").read_text().split()
    for port in range(1, 9):
        enabled = not (FILES / f"off-{port}").exists()
        rows[POE + (1, 1, 3, 1, port)] = 1 if enabled else 2
        rows[POE + (1, 1, 6, 1, port)] = 1 if not enabled else 3 if str(port) in live else 2
        rows[BRIDGE + (1, 4, 1, 2, port)] = 1000 + port
        errors = FILES / f"errors-{port}"
        columns = {3: 6, 5: 10**9, 8: 1 if str(port) in live else 2, 14: int(errors.read_text()) if errors.exists() else 0, 20: 0}
        for column, value in columns.items():
            rows[INTERFACES + (column, 1000 + port)] = value
        rows[EXTENSIONS + (1, 1000 + port)] = f"Gi 0/{port}"
        rows[EXTENSIONS + (15, 1000 + port)] = 1000
    rows[POE + (3, 1, 1, 4, 1)] = 4 * len(live)
    for line in (FILES / "macs").read_text().splitlines():
        mac, port = line.split()
        rows[BRIDGE + (7, 1, 2, 2, 1, 2, 1) + tuple(bytes.fromhex(mac.replace(":", "")))] = int(port)
    return rows


def answer(command):
    if command == "PING":
        return "PONG"
    oid = tuple(int(part) for part in input().strip(".").split("."))
    rows = table()
    if command == "set":
        value = input().split()[1]
        if oid[:-1] != POE + (1, 1, 3, 1) or oid not in rows:
            return "not-writable"
        off = FILES / f"off-{oid[-1]}"
        off.touch() if value == "2" else off.unlink(missing_ok=True)
        return "DONE"
    found = min((row for row in rows if (row > oid if command == "getnext" else row == oid)), default=None)
    if found is None or found[:7] != oid[:7]:
        return "NONE"
    kind = "string" if isinstance(rows[found], str) else "integer"
    return f".{'.'.join(map(str, found))}\n{kind}\n{rows[found]}"


for request in iter(sys.stdin.readline, ""):
    # snmpd ends a set with an empty line.
    if request.strip():
        print(answer(request.strip()), flush=True)
