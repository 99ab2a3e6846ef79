#!/bin/bash
# sbatch.sh FLAG...: submits a job. Its input is a line with the job's environment in Base64, and then the batch script.
# The environment may hold secrets, and may be anything: it reaches the job, and neither a command line nor sbatch itself.
read -r environment
command=(sbatch --parsable --hold --ignore-pbs --no-requeue --open-mode=append "$@")
[[ $environment ]] || exec "${command[@]}" --propagate=NONE
exec "${command[@]}" --export-file=3 3< <(printf %s "$environment" | base64 --decode)
