# shellcheck shell=bash
# Which releases of Slurm work together. A node's must be the master's, or a little older.

# Raspberry Pi OS, Armbian and DietPi have the Slurm of the system that they are built on.
_systems=('Debian 11:20.11' 'Ubuntu 22.04:21.08' 'Debian 12:22.05' 'Ubuntu 24.04:23.11' 'Debian 13:24.11')

# release_of PACKAGE: such as 22.05. Of the one that is installed, or else of the one that would be.
release_of() {
    LC_ALL=C apt-cache policy "$1" | awk '/^ *(Installed|Candidate): [0-9]/ && !found++ { print substr($2, 1, 5) }'
}

# release_on SYSTEM: prints nothing for a system that is not listed.
release_on() {
    local entry system=${1/#raspbian/debian}
    for entry in "${_systems[@]}"; do
        [[ ${entry,} != "$system:"* ]] || echo "${entry#*:}"
    done
}

# Releases came every nine months, and from 23.11 every six.
_release_number() {
    local months=$((${1%.*} * 12 + 10#${1#*.} - (23 * 12 + 11)))
    echo $((months / (months < 0 ? 9 : 6)))
}

# releases_fit NODE-RELEASE MASTER-RELEASE
releases_fit() {
    local master behind
    master=$(_release_number "$2")
    behind=$((master - $(_release_number "$1")))
    ((behind >= 0 && behind <= (master < 2 ? 2 : 3)))
}

# _systems_that_fit NODE-RELEASE MASTER-RELEASE: each listed system is tried in the place of the empty one.
_systems_that_fit() {
    local entry names=''
    for entry in "${_systems[@]}"; do
        ! releases_fit "${1:-${entry#*:}}" "${2:-${entry#*:}}" || names+=${names:+ or }${entry%:*}
    done
    echo "${names:-the same system as the other}"
}

# check_releases fail|finding NODE-RELEASE MASTER-RELEASE
check_releases() {
    releases_fit "$2" "$3" || "$1" "Its Slurm $2 cannot work with the master's $3." \
        "Flash it with $(_systems_that_fit '' "$3"), give the master $(_systems_that_fit "$2" ''), or leave it out: scmt install-plugin slurm --on NODES"
}
