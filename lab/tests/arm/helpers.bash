# shellcheck shell=bash source-path=SCRIPTDIR
# The system tests' helpers, turned to the emulated machines.

source "${BASH_SOURCE[0]%/*}/../helpers.bash"

teardown() {
    [[ ${BATS_TEST_COMPLETED:-} ]] || timeout 60 "$LAB/arm/vm" enter master journalctl --unit scmtd --lines 30 --no-hostname || true
}

vm() {
    "$LAB/arm/vm" "$@"
}

# on master|board COMMAND...
on() {
    vm enter "$@"
}

# Prints how many seconds the board's clock is behind this machine's.
board_lag() {
    local board
    board=$(on board date +%s) || return
    echo $((EPOCHSECONDS - board))
}

# The margin is for the answer's way back.
board_has_the_time() {
    local lag
    lag=$(board_lag) || return
    echo "the board is $lag s behind"
    ((${lag#-} <= 15))
}

# board_megabytes DEVICE
board_megabytes() {
    echo $(($(on board blockdev --getsize64 "$1") / 1024 / 1024))
}

board_root_megabytes() {
    on board df --block-size=1M --output=size / | awk 'NR == 2 { print $1 }'
}

board_boot_id() {
    on board cat /proc/sys/kernel/random/boot_id
}

# board_has_rebooted OLD-BOOT-ID
board_has_rebooted() {
    local id
    id=$(board_boot_id) && [[ $id != "$1" ]]
}

board_is_ready() {
    scmt wait --nodes 1 --timeout 1800
    [[ $(scmt nodes --json | jq -r '.[] | "\(.name) \(.ip) \(.phase) \(.health) \(.error)"') == \
        'node-1 10.46.1.2 ready up null' ]]
}

# shares_over_nfs NAME: a new folder of that name carries a file each way. Not as root, whom NFS does not believe.
shares_over_nfs() {
    on master sh -ec "install -d -m 1777 /cluster/$1; echo master >/cluster/$1/down"
    [[ $(on board su odroid -c "echo board >/cluster/$1/up; cat /cluster/$1/down") == master ]]
    [[ $(on master cat "/cluster/$1/up") == board ]]
    [[ $(on board findmnt --noheadings --types nfs4 --output SOURCE /cluster) == 10.46.1.1:/cluster ]]
}

runs_hello() {
    # shellcheck disable=SC2088
    [[ $(as mpiuser 'timeout 900 ~/openmpi-run -n 2 ./hello' | sort) == "$(printf 'rank %d of 2 on node-1\n' 0 1)" ]]
}

# console_awaits TEXT
console_awaits() {
    local seen='' character
    until [[ $seen == *"$1" ]]; do
        if ! IFS= read -r -N 1 -t 300 -u "${CONSOLE[0]}" character; then
            printf 'the console never said "%s", but:\n%s\n' "$1" "$seen" >&2
            return 1
        fi
        seen+=$character
    done
}

# console_login HOST USER PASSWORD: passes if that gives a shell of that user's.
console_login() (
    coproc CONSOLE { exec "$LAB/arm/vm" console "$1" 3>&-; }
    # shellcheck disable=SC2064 # bash unsets the variable when the process ends.
    trap "kill $CONSOLE_PID" EXIT
    exec >&"${CONSOLE[1]}"
    echo && console_awaits 'login: ' &&
        echo "$2" && console_awaits 'Password: ' &&
        echo "$3" && console_awaits '$ ' &&
        echo "echo \"I am \$(whoami).\"; exit" && console_awaits "I am $2."
)
