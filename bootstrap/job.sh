#!/bin/bash
# The end of each job's batch script, which has set its command as the arguments.
# As with exec, one word is a line for the shell, and several are a program with its arguments.
# With a trap, Bash outlives its child, which Slurm would lose sight of otherwise.
trap 'exit 143' TERM
trap 'exit 130' INT
if (($# == 1)); then eval "set --; $1"; else exec -- "$@"; fi
