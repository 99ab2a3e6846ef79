#!/bin/bash
# The end of each job's batch script. Its beginning sets the command as the arguments, and these:
# scmt_attempts, scmt_folder, scmt_name, scmt_stdout and scmt_stderr (the files that #SBATCH lines name), and scmt_append.
# The environment is the submitter's, so programs are named by their paths.
# shellcheck disable=SC2016,SC2154
scmt_most_output=256000000
scmt_was_signalled=false

# A master that loses power may forget a job's start or end. Attempts.java reads this record.
scmt_record() {
    : 2>/dev/null >"$scmt_attempts/$1"
}

for scmt_end in "$scmt_attempts"/exit-[0-9][0-9][0-9]; do
    [[ ! -e $scmt_end ]] || exit $((10#${scmt_end##*-}))
done
scmt_record "start-$SLURM_JOB_ID"

if ! cd -- "$scmt_folder" 2>/dev/null; then
    echo "scmt: ${SLURMD_NODENAME-} has no folder $scmt_folder that you may enter. Nodes share only /cluster." >&2
    exit 1
fi
export SLURM_SUBMIT_DIR=$scmt_folder
[[ ! $scmt_name ]] || export SLURM_JOB_NAME=$scmt_name
[[ ! ${SCMT_UMASK-} ]] || umask "$SCMT_UMASK"
unset SCMT_UMASK

# scmt_open VARIABLE: fills in sbatch's patterns, and makes that file.
scmt_open() {
    local rest=${!1} file='' part
    [[ $rest ]] || return 0
    while [[ $rest =~ ^([^%]*)%([0-9]?)(.)(.*)$ ]]; do
        case ${BASH_REMATCH[3]} in
            j | J | A) printf -v part "%0${BASH_REMATCH[2]}d" "$SLURM_JOB_ID" ;;
            x) part=$SLURM_JOB_NAME ;;
            u) part=$SLURM_JOB_USER ;;
            N) part=$SLURMD_NODENAME ;;
            n | t) part=0 ;;
            *) part=${BASH_REMATCH[3]} ;;
        esac
        file+=${BASH_REMATCH[1]}$part rest=${BASH_REMATCH[4]}
    done
    printf -v "$1" %s "$file$rest"
    if [[ $scmt_append ]]; then : >>"${!1}"; else : >"${!1}"; fi || exit 1
}

scmt_limit() {
    /usr/bin/stdbuf --output=0 /usr/bin/head --bytes "$scmt_most_output"
    if IFS= read -r -d '' -n 1; then
        printf '\nscmt: The job has printed more than 256 MB, and is ended.\n'
        /usr/bin/scancel "$SLURM_JOB_ID"
    fi
}

# The command writes to a pipe. With a file, "echo >/dev/stderr" would truncate it.
scmt_relay() {
    trap '' HUP INT QUIT TERM USR1 USR2
    if [[ $1 ]]; then /usr/bin/tee --append -- "$1" | scmt_limit; else scmt_limit; fi
}

# The command's background processes get one second to finish their output.
scmt_end_writers() {
    local end
    read -r -t 1 <> <(:)
    for end in /proc/[0-9]*/fd/*; do
        [[ $end -ef /proc/${scmt_relays[0]}/fd/0 || $end -ef /proc/${scmt_relays[-1]}/fd/0 ]] || continue
        # The first mode bit of a descriptor's link tells a reader from a writer.
        [[ $(/usr/bin/stat --format %A "$end") == lr* ]] || { end=${end#/proc/} && kill -KILL "${end%%/*}"; }
    done
}

# As with exec, one word is a line for the shell, and several are a program with its arguments.
# A new shell runs either, so that an error names the user's line and not one of this script.
scmt_run() {
    (($# == 1)) || exec "$BASH" --norc -c 'exec -- "$@"' bash "$@"
    # With a trap, Bash outlives its child, which Slurm could not track otherwise.
    # As an argument, the line would show in every user's ps.
    SCMT_LINE=$1 exec "$BASH" --norc -c 'trap "exit 143" TERM; trap "exit 130" INT; eval "unset SCMT_LINE; $SCMT_LINE"' bash
}

scmt_open scmt_stdout
scmt_open scmt_stderr
exec 3> >(scmt_relay "$scmt_stdout")
scmt_relays=($!)
if [[ $scmt_stderr && $scmt_stderr != "$scmt_stdout" ]]; then
    exec 4> >(exec 3>&- && scmt_relay "$scmt_stderr")
    scmt_relays+=($!)
else
    exec 4>&3
fi
# The command handles signals itself. This shell would report one that ends it.
trap scmt_was_signalled=true HUP INT QUIT TERM USR1 USR2 URG WINCH
exec 2>/dev/null
(scmt_run "$@") >&3 2>&4 3>&- 4>&-
scmt_status=$?
exec 3>&- 4>&-
trap '' HUP INT QUIT TERM USR1 USR2
scmt_end_writers >/dev/null &
wait "${scmt_relays[@]}"
kill -KILL $!
# After a signal, a command may save its work and exit with 0, though it has more to do.
# A command that was killed, or that has other nodes to lose, may have failed through no fault of its own.
if ! $scmt_was_signalled && ((scmt_status == 0 || (scmt_status < 128 && SLURM_JOB_NUM_NODES == 1))); then
    scmt_record "$(printf exit-%03d "$scmt_status")"
fi
exit "$scmt_status"
