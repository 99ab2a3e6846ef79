# shellcheck shell=bash
# The step library. A step loads it with: source "$SCMT_LIB"
set -euo pipefail
shopt -s inherit_errexit

# fail SENTENCE...: ends the step, and tells the admin why.
fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Ends the step after it started a reboot or a change of address. SCMT reconnects and runs it again.
run_again() {
    exit 75
}

# finding PROBLEM FIX: for a doctor step, which goes on and fails at its end.
finding() {
    printf '%s\t%s\n' "$1" "$2"
    trap 'exit 1' EXIT
}

# score TEST NUMBER: for a benchmark step.
score() {
    [[ $2 =~ ^[0-9]+(\.[0-9]+)?$ ]] || fail "The test $1 gave no result."
    echo "score $1 $2"
}

has_command() {
    command -v "$1" >/dev/null
}

# A container shares its clock and its disk with its host, and must leave both alone.
in_container() {
    [[ -e /run/systemd/container ]]
}

for _part in files packages services accounts users network ports firewall backup cgroups; do
    source "${BASH_SOURCE[0]%/*}/$_part.sh"
done
