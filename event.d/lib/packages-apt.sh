# shellcheck shell=bash
# packages.sh on the Debian family. Runs apt safely beside unattended upgrades, and after an interrupted run.

# Prints each name both without and with its architecture.
_installed_among() {
    local status package architecture
    while read -r status package architecture; do
        [[ $status != installed ]] || printf '%s\n' "$package" "$package:$architecture"
    done < <(exec dpkg-query -W -f '${db:Status-Status} ${Package} ${Architecture}\n' -- "$@" 2>/dev/null)
}

_offered_among() {
    _refresh_lists >&2
    apt-cache policy "$@" |
        awk '/^[^ ]/ { name = $1; sub(/:$/, "", name) } $1 == "Candidate:" && $2 != "(none)" { print name; sub(/:.*/, "", name); print name }'
}

# apt refuses a name that it does not know, such as one whose install has failed.
_remove() {
    local known
    mapfile -t known < <(dpkg-query -W -f '${db:Status-Status} ${binary:Package}\n' -- "${@%%[=/]*}" 2>/dev/null |
        awk '$1 != "not-installed" { print $2 }')
    ((${#known[@]} == 0)) || _apt purge "${known[@]}"
}

# Marked as automatic, a package stays while another needs it. Only the named ones are then removed.
_release() {
    local installed needed unneeded
    mapfile -t installed < <(_installed_among "$@" | grep -v :)
    ((${#installed[@]})) || return 0
    apt-mark auto "${installed[@]}"
    # An owner's package may have come as another's dependency.
    mapfile -t needed < <(grep -hs . "${SCMT_STATE_DIR%/*}"/*/needed-packages)
    ((${#needed[@]} == 0)) || _installed_among "${needed[@]}" | grep -v : | xargs --no-run-if-empty apt-mark manual >/dev/null || true
    mapfile -t unneeded < <(_apt --simulate -o APT::AutoRemove::RecommendsImportant=false -o APT::AutoRemove::SuggestsImportant=false autoremove |
        awk '$1 == "Remv" { print $2 }' | grep -xF "${installed[@]/#/-e}")
    ((${#unneeded[@]} == 0)) || _apt remove "${unneeded[@]}"
}

_versions() {
    dpkg-query -W -f '${Package} ${Version}\n'
}

_apt() {
    DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet --no-install-recommends \
        -o DPkg::Lock::Timeout="$_LOCK_PATIENCE" -o DPkg::Use-Pty=false -o Acquire::Retries=3 \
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
    local output deadline=$((SECONDS + _LOCK_PATIENCE))
    until output=$(_apt update 2>&1); do
        if [[ $output != *'Could not get lock'* ]] || ((SECONDS > deadline)); then
            break
        fi
        sleep 2
    done
    grep -E '^[WE]:' <<<"$output" || touch "$_LISTS_STAMP"
}
