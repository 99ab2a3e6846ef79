#!/bin/bash
# copy-partition.sh MOUNT FOLDER TAR-COMMAND...: a file of its own, because systemd would expand the variables of a command line.
set -euo pipefail

mkdir -p "$2"
tar --create --numeric-owner --directory "$1" . | "${@:3}" --directory "$2"
