#!/bin/bash
# Makes the folder of one image, and prints what it has found. It appears whole or not at all.
# time-limit: 14400
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/folders.sh"

image=$netboot/images/$SCMT_IMAGE
work=$image.new progress=$image.progress
source "$SCMT_DIR/helpers/unpack.sh"
source "$SCMT_DIR/helpers/build.sh"
source "$SCMT_DIR/helpers/layer.sh"

download() {
    local size
    # The package cache has brought curl.
    size=$(curl --silent --location --head --fail --max-time 30 "$SCMT_IMAGE_LOCATION" | awk 'tolower($1) == "content-length:" { size = $2 + 0 } END { printf "%.0f", size }') || size=0
    stage Downloading "$size" curl --silent --show-error --location --fail --retry 5 --speed-limit 1000 --speed-time 120 --proto-redir =http,https \
        --output "$file" "$SCMT_IMAGE_LOCATION" || fail "The download failed: $(tail -n 1 "$work/errors")"
}

unpack() {
    local file=$SCMT_IMAGE_LOCATION sha256
    if [[ $file != /* ]]; then
        file=$work/download-${file##*/}
        download
    fi
    [[ -f $file ]] || fail "The master has no file $file."
    put_file "$progress" <<<'0 0 Computing its checksum'
    sha256=$(sha256sum <"$file" | cut -d ' ' -f 1)
    [[ ${SCMT_IMAGE_SHA256:-$sha256} == "$sha256" ]] || fail "Its SHA-256 is $sha256, not the one that was given. Download it again."
    case ${file,,} in
        *.xz) install_packages xz-utils ;;
        *.zst) install_packages zstd ;;
        *.bz2) install_packages bzip2 ;;
    esac
    if [[ ${file,,} == *.@(img|raw)?(.xz) ]]; then unpack_disk "$file"; else unpack_archive "$file"; fi
    echo "sha256 $sha256" >"$work/facts"
}

if [[ ! -d $image ]]; then
    # An image has set-user-id programs, which no user of the master may reach.
    install -d "$netboot"
    install -d -m 700 "$netboot/images"
    clean_up
    trap clean_up EXIT
    mkdir -p "$work/root"
    if [[ $SCMT_IMAGE_ARCHITECTURE ]]; then build_debian; else unpack; fi
    platform=$(platform_of_image)
    [[ $platform == raspberry-pi ]] || link_kernel
    make_layer
    copy_loaders
    printf 'platform %s\nbytes %s\n' "$platform" "$(du --summarize --block-size=1 "$work/root" | cut -f 1)" >>"$work/facts"
    mkdir "$work/done"
    mv "$work"/{root,layer,loaders,facts} "$work/done/"
    sync --file-system "$work"
    mv "$work/done" "$image"
fi
cat "$image/facts"
