#!/bin/bash
# A node stays on while someone has a terminal on it, or a cluster account has a process.

! compgen -G '/dev/pts/[0-9]*' >/dev/null || echo "Someone is logged in."
find /proc -maxdepth 1 -name '[0-9]*' -uid +1999 -uid -60000 -printf 'A process of %u runs.\n' -quit 2>/dev/null || true
