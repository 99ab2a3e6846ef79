#!/bin/bash
# with-terminal.sh COMMAND...: for a sudo that demands a terminal. Input and output do not pass through it.
SHELL=$BASH exec script --quiet --return --command "${*@Q} <&3 >&4 2>&5" /dev/null 3<&0 4>&1 5>&2 </dev/null >/dev/null
