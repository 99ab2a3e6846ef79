#!/bin/bash
# The end of each job's batch script, which has set its command as the arguments.
# As with exec, one word is a line for the shell, and several are a program with its arguments.
# A new shell runs either, so that an error names the user's line and not one of this script.
# shellcheck disable=SC2016
(($# == 1)) || exec "$BASH" --norc -c 'exec -- "$@"' bash "$@"

# With a trap, Bash outlives its child, which Slurm would lose sight of otherwise.
interpret='trap "exit 143" TERM; trap "exit 130" INT; eval "unset SCMT_LINE; $SCMT_LINE"'
# As an argument, the line would show in every user's ps.
SCMT_LINE=$1 exec "$BASH" --norc -c "$interpret" bash
