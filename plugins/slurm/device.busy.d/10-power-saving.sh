#!/bin/bash

grep -qi '^ResumeProgram=' /etc/slurm/slurm.conf || echo "Your own slurm.conf has no power saving, so no job would switch this node on again."
