# shellcheck shell=bash
# Files are replaced atomically, so that no reader sees half of one.

# put_file PATH [MODE] <CONTENT
put_file() {
    local draft=${1%/*}/.${1##*/}.scmt-new
    [[ -d ${1%/*}/ ]] || mkdir -p "${1%/*}"
    (umask 077 && cat >"$draft")
    chmod "${2:-644}" "$draft"
    mv -fT "$draft" "$1"
    # The draft got its folder's SELinux label, and some files need their own. A file on NFS takes none.
    ! has_command restorecon || restorecon "$1" 2>/dev/null || true
}

# render TEMPLATE: prints a file of the owner's folder with each {{VARIABLE}} filled in.
render() {
    local rest name _before
    rest=$(<"$SCMT_DIR/$1")
    rest=${rest//$'\r'/}
    while [[ $rest =~ \{\{([A-Za-z_][A-Za-z0-9_]*)\}\} ]]; do
        name=${BASH_REMATCH[1]}
        [[ -v $name ]] || fail "$1 uses {{$name}}, which is not set."
        _before=${rest%%"{{$name}}"*}
        printf '%s%s' "$_before" "${!name}"
        rest=${rest:${#_before}+${#name}+4}
    done
    printf '%s\n' "$rest"
}

# put_template TEMPLATE PATH [MODE]
put_template() {
    local _text
    _text=$(render "$1")
    put_file "${@:2}" <<<"$_text"
}

# put_block PATH NAME <CONTENT: keeps one marked block in a file that is not ours.
put_block() {
    local others block
    others=$(_without_block "$1" "$2")
    block=$(cat)
    rewrite_file "$1" <<<"${others:+$others$'\n'}# BEGIN SCMT $2: edits in this block are overwritten
$block
# END SCMT $2"
}

# drop_block PATH NAME
drop_block() {
    grep -qs "^# BEGIN SCMT $2:" "$1" || return 0
    local others
    others=$(_without_block "$1" "$2")
    if [[ $others ]]; then
        rewrite_file "$1" <<<"$others"
    else
        : >"$1"
    fi
}

# rewrite_file PATH <CONTENT: like put_file, but keeps the mode, and a link stays a link.
rewrite_file() {
    if [[ -e $1 ]]; then
        put_file "$(realpath "$1")" "$(stat -Lc %a "$1")"
    else
        put_file "$1"
    fi
}

# A block whose last line was deleted is kept, since what follows its first line may be the admin's.
_without_block() {
    [[ -e $1 ]] || return 0
    local line held=''
    while IFS= read -r line || [[ $line ]]; do
        if [[ $line == "# BEGIN SCMT $2:"* ]]; then
            printf '%s' "${held#*$'\n'}"
            held=$line$'\n'
        elif [[ ! $held ]]; then
            printf '%s\n' "$line"
        elif [[ ${line%$'\r'} == "# END SCMT $2" ]]; then
            held=''
        else
            held+=$line$'\n'
        fi
    done <"$1"
    printf '%s' "${held#*$'\n'}"
}
