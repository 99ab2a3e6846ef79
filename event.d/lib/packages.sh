# shellcheck shell=bash
# Packages, whichever program manages them. packages-apt.sh and packages-dnf.sh each define
# _installed_among, _offered_among, _install, _remove, _release, _upgrade and _versions.

_LISTS_STAMP=/run/scmt-package-lists
_LOCK_PATIENCE=600
_held_units=()

# Each family offers the other's program as a package. On an ostree system, /usr is read-only. bootstrap/facts.sh has the same rule.
if has_command apt-get && [[ -s /var/lib/dpkg/status ]]; then
    _package_manager=apt
elif { has_command dnf || has_command dnf5; } && [[ ! -e /run/ostree-booted ]]; then
    _package_manager=dnf
else
    _package_manager=''
fi
[[ ! $_package_manager ]] || source "${BASH_SOURCE[0]%/*}/packages-$_package_manager.sh"

# Prints apt, dnf or nothing.
package_manager() {
    [[ ! $_package_manager ]] || echo "$_package_manager"
}

has_package() {
    local missing
    _find_missing "$1"
    ((${#missing[@]} == 0))
}

# missing_packages PACKAGE...: prints those that are not installed.
missing_packages() {
    local missing
    _find_missing "$@"
    ((${#missing[@]} == 0)) || printf '%s\n' "${missing[@]}"
}

# installed_by_us PACKAGE: false for one that the admin had already.
installed_by_us() {
    grep -qsxF -- "$1" "$SCMT_STATE_DIR/packages"
}

# require_packages PACKAGE...: fails, installing nothing, unless the system offers them all.
require_packages() {
    local missing lacking=() package offered system architecture update='dnf makecache'
    _find_missing "$@"
    ((${#missing[@]})) || return 0
    _require_manager "install ${missing[*]}"
    offered=$(_one_at_a_time _offered_among "${missing[@]}") || true
    for package in "${missing[@]}"; do
        [[ $'\n'$offered$'\n' == *$'\n'"$package"$'\n'* ]] || lacking+=("$package")
    done
    ((${#lacking[@]})) || return 0
    forget_package_lists
    system=$(source /etc/os-release && echo "$PRETTY_NAME")
    architecture=$(dpkg --print-architecture 2>/dev/null || uname -m)
    [[ $_package_manager != apt ]] || update='apt-get update'
    fail "$system on $architecture offers no package ${lacking[*]}." "If it should, check that '$update' works there."
}

# install_packages PACKAGE...
install_packages() {
    local missing unit
    _note_needed "$@"
    _find_missing "$@"
    if ((${#missing[@]})); then
        _require_manager "install ${missing[*]}"
        printf '%s\n' "${missing[@]}" >>"$SCMT_STATE_DIR/packages"
        _one_at_a_time _install "${missing[@]}"
    fi
    for unit in "${_held_units[@]}"; do
        systemctl --quiet --no-reload unmask --runtime "$unit"
        # Fedora's package of the same name may have no unit.
        systemctl --quiet disable "$unit" || [[ $_package_manager == dnf ]]
    done
    _held_units=()
}

# hold_back PACKAGE UNIT: the next install_packages leaves UNIT stopped and disabled,
# rather than listening unconfigured. A service that the admin installed is left alone.
hold_back() {
    _require_manager "install $1"
    if ! has_package "$1" || [[ -L /run/systemd/system/$2 ]]; then
        systemctl --quiet --no-reload mask --runtime "$2"
        _held_units+=("$2")
    fi
}

# remove_packages PACKAGE...: purges those that this owner installed, and leaves the admin's own.
remove_packages() {
    local package ours=()
    _forget "$SCMT_STATE_DIR/needed-packages" "$@"
    for package; do
        if installed_by_us "$package" && ! _hand_over "$package" declared; then
            ours+=("$package")
        fi
    done
    ((${#ours[@]})) || return 0
    # apt is busy removing SCMT itself, which then names what is left.
    [[ ! -e /run/scmt-removing ]] || return 0
    _require_manager "remove ${ours[*]}"
    _one_at_a_time _remove "${ours[@]}"
    _forget "$SCMT_STATE_DIR/packages" "${ours[@]}"
}

# release_packages PACKAGE...: like remove_packages, but keeps their data, and keeps one that something else needs.
release_packages() {
    local package ours=()
    _forget "$SCMT_STATE_DIR/needed-packages" "$@"
    for package; do
        if installed_by_us "$package" && ! _hand_over "$package" '*'; then
            ours+=("$package")
        fi
    done
    [[ ${#ours[@]} != 0 && $_package_manager && ! -e /run/scmt-removing ]] || return 0
    _one_at_a_time _release "${ours[@]}"
    _forget "$SCMT_STATE_DIR/packages" "${ours[@]}"
}

# Installs every update, and adds what they need.
upgrade_packages() {
    _require_manager 'upgrade packages'
    forget_package_lists
    _one_at_a_time _upgrade
}

# Prints the name and the version of each installed package, sorted.
package_versions() {
    _require_manager 'list packages'
    _versions | sort
}

# Makes the next install fetch apt's package lists again.
forget_package_lists() {
    rm -f "$_LISTS_STAMP"
}

# _find_missing PACKAGE...: sets the caller's array "missing". One process answers for all of them.
_find_missing() {
    local package installed=''
    missing=()
    (($#)) || return 0
    [[ ! $_package_manager ]] || installed=$(_installed_among "$@")
    for package; do
        [[ $'\n'$installed$'\n' == *$'\n'"$package"$'\n'* ]] || missing+=("$package")
    done
}

_note_needed() {
    local package known=''
    [[ ! -e $SCMT_STATE_DIR/needed-packages ]] || known=$(<"$SCMT_STATE_DIR/needed-packages")
    for package; do
        [[ $'\n'$known$'\n' == *$'\n'"$package"$'\n'* ]] || echo "$package" >>"$SCMT_STATE_DIR/needed-packages"
    done
}

# _forget LIST PACKAGE...
_forget() {
    local list=$1
    shift
    [[ $# == 0 || ! -e $list ]] || put_file "$list" <<<"$(grep -vxF "${@/#/-e}" "$list" || true)"
}

# _hand_over PACKAGE OWNER-PATTERN: if such an owner needs the package too, it is that owner's to remove from now on.
_hand_over() {
    local list
    for list in "${SCMT_STATE_DIR%/*}"/$2/needed-packages; do
        grep -qsxF -- "$1" "$list" || continue
        echo "$1" >>"${list%/*}/packages"
        _forget "$SCMT_STATE_DIR/packages" "$1"
        return 0
    done
    return 1
}

# _require_manager WHAT-FOR
_require_manager() {
    [[ ! $_package_manager ]] || return 0
    local owner=${SCMT_STATE_DIR##*/} advice='Use a board that has one of them.'
    if [[ $owner == core ]]; then
        owner=SCMT
    elif [[ $owner == declared ]]; then
        owner=SCMT advice="Leave this node out of the packages' scope."
    else
        advice="Leave this node out with: scmt install-plugin $owner --on NODES"
        owner="the plugin $owner"
    fi
    fail "$HOSTNAME has neither apt nor dnf, so $owner cannot $1 there. $advice"
}

_one_at_a_time() {
    {
        flock 9
        "$@" 9>&-
    } 9>/run/scmt-apt.lock
}
