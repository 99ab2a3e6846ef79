# shellcheck shell=bash
# Runs apt safely beside other lanes and unattended upgrades, and after an interrupted run.

_LISTS_STAMP=/run/scmt-package-lists
_APT_PATIENCE=600
_held_units=()

has_package() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# installed_by_us PACKAGE: false for one that the admin had already.
installed_by_us() {
    grep -qsxF "$1" "$SCMT_STATE_DIR/packages"
}

# require_packages PACKAGE...: fails, installing nothing, unless the system offers them all.
require_packages() {
    local missing lacking=() package
    mapfile -t missing < <(_missing_packages "$@")
    ((${#missing[@]})) || return 0
    _one_apt_at_a_time _refresh_lists
    local offered
    offered=$(apt-cache policy "${missing[@]}" |
        awk '/^[^ ]/ { name = $1 } $1 == "Candidate:" && $2 != "(none)" { print name }')
    for package in "${missing[@]}"; do
        [[ $'\n'$offered == *$'\n'"$package:"* ]] || lacking+=("$package")
    done
    ((${#lacking[@]})) || return 0
    forget_package_lists
    fail "$(source /etc/os-release && echo "$PRETTY_NAME") on $(dpkg --print-architecture) offers no package ${lacking[*]}." \
        "If it should, check that 'apt-get update' works there."
}

# install_packages PACKAGE...
install_packages() {
    local missing
    mapfile -t missing < <(_missing_packages "$@")
    if ((${#missing[@]})); then
        printf '%s\n' "${missing[@]}" >>"$SCMT_STATE_DIR/packages"
        _one_apt_at_a_time _install "${missing[@]}"
    fi
    if ((${#_held_units[@]})); then
        systemctl --quiet --no-reload unmask --runtime "${_held_units[@]}"
        systemctl --quiet disable "${_held_units[@]}"
        _held_units=()
    fi
}

# hold_back PACKAGE UNIT: the next install_packages leaves UNIT stopped and disabled,
# rather than listening unconfigured. A service that the admin installed is left alone.
hold_back() {
    if ! has_package "$1" || [[ -L /run/systemd/system/$2 ]]; then
        systemctl --quiet --no-reload mask --runtime "$2"
        _held_units+=("$2")
    fi
}

# remove_packages PACKAGE...: purges those that this owner installed, and leaves the admin's own.
remove_packages() {
    local package ours=()
    for package; do
        if installed_by_us "$package"; then
            ours+=("$package")
        fi
    done
    ((${#ours[@]})) || return 0
    # apt is busy removing SCMT itself, which then names what is left.
    [[ ! -e /run/scmt-removing ]] || return 0
    _one_apt_at_a_time _apt purge "${ours[@]}"
    put_file "$SCMT_STATE_DIR/packages" <<<"$(grep -vxF "${ours[@]/#/-e}" "$SCMT_STATE_DIR/packages" || true)"
}

# Installs every update. It adds what they need, and removes nothing.
upgrade_packages() {
    forget_package_lists
    _one_apt_at_a_time _upgrade
}

# Makes the next install fetch the package lists again.
forget_package_lists() {
    rm -f "$_LISTS_STAMP"
}

_missing_packages() {
    local package
    for package; do
        has_package "$package" || echo "$package"
    done
}

_one_apt_at_a_time() {
    {
        flock 9
        "$@" 9>&-
    } 9>/run/scmt-apt.lock
}

_apt() {
    DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet --no-install-recommends \
        -o DPkg::Lock::Timeout="$_APT_PATIENCE" -o DPkg::Use-Pty=false -o Acquire::Retries=3 \
        -o DPkg::Options::=--force-confdef -o DPkg::Options::=--force-confold "$@"
}

# apt counts the download alone, and would fill the card half-way through unpacking.
_require_room() {
    local free needed
    free=$(df --output=avail --block-size=1M /usr | tail -n 1)
    ((free < 2000)) || return 0
    needed=$(LC_ALL=C _apt --print-uris install "$@" | awk '
        /^(Need to get|After this operation)/ && !/freed/ {
            gsub(",", "")
            total += $4 * ($5 ~ /^G/ ? 1000 : $5 ~ /^M/ ? 1 : 0.001)
        }
        END { printf "%.0f\n", total + 50 }') || return 0
    ((needed <= free)) || fail "Installing $* needs about $needed MB, and $HOSTNAME has $((free)) MB free. Make room, or use a larger card."
}

_install() {
    _refresh_lists
    _require_room "$@"
    _apt install "$@" && return
    echo "Finishing what an interrupted apt may have left, then trying once more."
    forget_package_lists
    DEBIAN_FRONTEND=noninteractive dpkg --force-confdef --force-confold --configure --pending || true
    _refresh_lists
    _apt install --fix-broken --no-remove
    _apt install "$@"
}

_upgrade() {
    local PATH=$PATH
    _skip_dialogs
    _refresh_lists
    # That run had errors. A warning is fine, but a list that is missing hides updates.
    [[ -e $_LISTS_STAMP ]] || _apt update --error-on=any
    DEBIAN_FRONTEND=noninteractive dpkg --force-confdef --force-confold --configure --pending || true
    _apt upgrade --with-new-pkgs -o DPkg::Path="$PATH"
}

# Some vendors' packages end with a message box, which fails without a terminal. A question is answered with no.
_skip_dialogs() {
    local program folder=/usr/local/lib/scmt/no-dialogs
    for program in dialog whiptail; do
        # shellcheck disable=SC2016
        put_file "$folder/$program" 755 <<<$'#!/bin/sh\n''case " $* " in *" --msgbox "* | *" --infobox "*) ;; *) exit 1 ;; esac'
    done
    PATH=$folder:/usr/sbin:/usr/bin:/sbin:/bin
}

# The lock timeout does not cover the lists. One dead repository is no reason to stop:
# the install names whatever it then cannot find.
_refresh_lists() {
    [[ -e $_LISTS_STAMP ]] && (($(date +%s) - $(stat -c %Y "$_LISTS_STAMP") < 3600)) && return
    local output deadline=$((SECONDS + _APT_PATIENCE))
    until output=$(_apt update 2>&1); do
        if [[ $output != *'Could not get lock'* ]] || ((SECONDS > deadline)); then
            break
        fi
        sleep 2
    done
    grep -E '^[WE]:' <<<"$output" || touch "$_LISTS_STAMP"
}
