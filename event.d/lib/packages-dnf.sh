# shellcheck shell=bash
# packages.sh on the Fedora family. Uses only options that dnf 4 and dnf5 share.

# Prints all that they provide. dnf takes such a name too: curl-minimal counts as curl.
_installed_among() {
    rpm --query --whatprovides --queryformat '[%{PROVIDENAME}\n]' -- "$@" 2>/dev/null || true
}

_offered_among() {
    local IFS=,
    _dnf --quiet --refresh repoquery --whatprovides="$*" --provides | cut -d ' ' -f 1
}

# dnf keeps its lists for hours. They may lack a new package, or name a file that is gone.
_install() {
    _dnf install "$@" && return
    echo "Fetching the package lists again, then trying once more."
    _dnf --refresh install "$@" || fail "dnf could not install $* on $HOSTNAME."
}

# dnf5 removes a package only by its real name. Its dependencies stay, as with apt.
_remove() {
    local package found names=()
    for package; do
        found=$(rpm --query --queryformat '%{NAME}\n' -- "$package") ||
            found=$(rpm --query --whatprovides --queryformat '%{NAME}\n' -- "$package") || continue
        names+=("${found%%$'\n'*}")
    done
    ((${#names[@]} == 0)) || _dnf --setopt=clean_requirements_on_remove=False remove "${names[@]}"
}

# dnf would take along whatever needs a package, and rpm's test refuses that. Each round may free more of them.
_release() {
    local package left=()
    for package; do
        if rpm --erase --test -- "$package" 2>/dev/null; then
            _remove "$package"
        else
            left+=("$package")
        fi
    done
    ((${#left[@]} == 0 || ${#left[@]} == $#)) || _release "${left[@]}"
}

# A repository that is skipped would hide updates.
_upgrade() {
    _dnf --refresh '--setopt=*.skip_if_unavailable=False' upgrade
}

_versions() {
    rpm --query --all --queryformat '%{NAME} %{EVR}\n' | sed '/^gpg-pubkey /d'
}

# dnf 4 waits for another program's transaction, and dnf5 may give up at once.
_dnf() {
    local program=dnf errors status deadline=$((SECONDS + _LOCK_PATIENCE))
    has_command dnf || program=dnf5
    while true; do
        status=0
        { errors=$(LC_ALL=C.UTF-8 "$program" --assumeyes --setopt=install_weak_deps=False "$@" 2>&1 >&3 3>&-); } 3>&1 || status=$?
        if ((status == 0 || SECONDS > deadline)) || [[ $errors != *'transaction lock'* ]]; then
            [[ ! $errors ]] || echo "$errors" >&2
            return "$status"
        fi
        sleep 2
    done
}
