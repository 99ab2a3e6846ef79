#!/bin/bash
# Gets Hadoop once, and leaves it in /cluster for the nodes.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/archive.sh"
source "$SCMT_DIR/helpers/release.sh"

# An earlier SCMT made this file's name from the password too.
earlier=$hadoop_shared/$(request_for "$SCMT_SETTING_ARCHIVE").fetched
[[ ! -e $earlier || -e $hadoop_shared/$request.fetched ]] || mv "$earlier" "$hadoop_shared/$request.fetched"

if ! sum=$(fetched_archive); then
    install -d -m 755 "$hadoop_shared"
    draft=$hadoop_shared/$request.part
    if [[ ${sources[0]} == /* ]]; then
        cp "${sources[0]}" "$draft"
    else
        download "$draft"
    fi
    depth=$(check_checksum "$draft" && archive_depth "$draft") || { rm "$draft" && exit 1; }
    read -r sum _ < <(sha256sum <"$draft")
    chmod 644 "$draft"
    mv "$draft" "$hadoop_shared/$sum.tar"
    put_file "$hadoop_shared/$sum.depth" <<<"$depth"
    put_file "$hadoop_shared/$request.fetched" <<<"$sum"
fi

unpack_release "$sum"
put_file "$SCMT_STATE_DIR/export/archive" <<<"$sum"
find "$hadoop_shared" -type f ! -name "$sum.*" ! -name "$request.fetched" -delete
