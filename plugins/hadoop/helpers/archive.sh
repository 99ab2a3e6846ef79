# shellcheck shell=bash
# Where the master gets Hadoop from.

_apache_release=hadoop/common/hadoop-3.5.0/hadoop-3.5.0.tar.gz
_apache_sha512=04ab94496cc00c8b7a28d03f6308eff8d2a4e7f37a9da5e8e086e4d6fc990e7a94d661908f6a6136039536efb362614b8aecdef185b5fb8ed588f0b152c7aa16

sources=("${SCMT_SETTING_ARCHIVE#file://}")
checksum=${SCMT_SETTING_CHECKSUM,,}
if [[ $SCMT_SETTING_ARCHIVE == "https://downloads.apache.org/$_apache_release" ]]; then
    # Apache moves a release there once it has a successor.
    sources+=("https://archive.apache.org/dist/$_apache_release")
    checksum=${checksum:-$_apache_sha512}
fi

# shown SOURCE: for messages. A URL loses its name and password, and its query, where a token may lie.
shown() {
    local text=$1
    if [[ $text != /* ]]; then
        [[ $text != *@* ]] || text="${text%%://*}://***@${text##*@}"
        text=${text%%\?*}
    fi
    echo "$text"
}
archive=$(shown "${sources[0]}")

# request_for SOURCE: stands for it and the checksum in file names.
request_for() {
    sha256sum <<<"$1 $checksum" | cut -c -16
}
# Every user can list those names, and could try passwords against one.
request=$(request_for "$(sed -E 's,^(https?://)[^/]*@,\1,' <<<"$SCMT_SETTING_ARCHIVE")")

# curl_to URL OPTION...: every user can read a command line, so the URL goes in as a file.
curl_to() {
    local url=${1//\\/\\\\}
    curl --config - --globoff --silent --show-error --location "${@:2}" <<<"url = \"${url//\"/\\\"}\""
}

# Prints the SHA-256 of the copy that these settings led to. Fails if there is none yet.
fetched_archive() {
    local sum
    sum=$(cat "$hadoop_shared/$request.fetched" 2>/dev/null) && [[ -e $hadoop_shared/$sum.tar ]] && echo "$sum"
}

# Whether any of the URLs is worth a try. Some servers refuse HEAD and still give the file.
can_download() {
    local url status
    for url in "${sources[@]}"; do
        status=$(curl_to "$url" --head --max-time 30 --output /dev/null --write-out '%{http_code}') || continue
        [[ ! $status =~ ^(2..|403|405|501)$ ]] || return 0
        echo "$(shown "$url") answers with status $status." >&2
    done
    return 1
}

# download FILE: goes on where an earlier try stopped, if the server lets it.
download() {
    local url options=(--fail --connect-timeout 30 --speed-time 60 --output "$1")
    for url in "${sources[@]}"; do
        [[ -s $1 ]] && curl_to "$url" "${options[@]}" --continue-at - && return
        curl_to "$url" "${options[@]}" && return
    done
    fail "Could not download $archive. Fetch it another way, and name the file with --set archive=FILE."
}

# check_checksum FILE
check_checksum() {
    [[ $checksum ]] || return 0
    local actual
    actual=$("sha$((${#checksum} * 4))sum" <"$1")
    [[ $actual == "$checksum "* ]] ||
        fail "$archive has the checksum ${actual%% *}, not $checksum. It is damaged, or another file."
}

# archive_depth FILE: prints how many folders lie above bin/. Fails for anything but a Hadoop.
archive_depth() {
    local names top program
    names=$(tar --list --file "$1" 2>/dev/null) || fail "$archive is not a tar archive, or is cut short."
    top=$(grep -m 1 -E '^(\./)?([^/]+/)?bin/hdfs$' <<<"$names") || true
    top=${top%bin/hdfs}
    for program in hdfs yarn hadoop; do
        grep -qxF "${top}bin/$program" <<<"$names" ||
            fail "$archive has no bin/$program. Use a binary release of Hadoop 3, not its source."
    done
    top=${top//[^\/]/}
    echo "${#top}"
}
