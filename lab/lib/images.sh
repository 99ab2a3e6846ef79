# shellcheck shell=bash
# Root file systems. A base is a whole Debian; a layer is an overlay on a base. Each is set up by
# its script in lab/images/ and cached under a digest of what it is made from. An image is
# written as overlayfs wants it: the layer, a colon, the base.

# Functions here and in mirror.sh work on this release, unless a caller names another.
SUITE=bookworm
BASE_PACKAGES=systemd,systemd-sysv,systemd-resolved,dbus,udev,openssh-server,sudo,iproute2,netbase,procps

# How the machine's apt reaches its archive, without its hooks, pins and sources.
machine_apt_settings() {
    apt-config dump --no-empty \
        Acquire::http Acquire::https Acquire::Check-Date Acquire::Check-Valid-Until
    echo 'Acquire::Retries "3";'
}

# Makes room for a new version of an image and prints the folder to build it in.
image_workshop() {
    rm -rf --one-file-system "$CACHE/images/$1"-????????????{,.sources.list} "$CACHE/workshop"
    mkdir -p "$CACHE/images" "$CACHE/workshop"
    echo "$CACHE/workshop"
}

# base_image NAME: builds the base if need be and prints it.
base_image() {
    local script=$LAB_SOURCE/images/$1.sh image workshop
    image=$CACHE/images/$SUITE-$(cat "$script" "$LAB_SOURCE/images/dpkg.cfg" "$MIRROR_KEY" - \
        <<<"$SUITE $BASE_PACKAGES" | digest)
    if [[ ! -d $image ]]; then
        require_room 500 4000
        say "building the $SUITE image (once, about a minute)"
        workshop=$(image_workshop "$SUITE")
        machine_apt_settings >"$workshop/apt.conf"
        # It hands dash a descriptor, which must be below 10. Bats and the lock have taken those.
        # shellcheck disable=SC2016 # mmdebstrap gives each hook the new root as $1.
        quietly unshare --mount mmdebstrap --mode=root --variant=apt --include="$BASE_PACKAGES" \
            --aptopt="$workshop/apt.conf" --dpkgopt="$LAB_SOURCE/images/dpkg.cfg" \
            --customize-hook="download /etc/apt/sources.list ${image@Q}.sources.list" \
            --customize-hook="upload ${MIRROR_KEY@Q} /etc/apt/trusted.gpg.d/lab.gpg" \
            --customize-hook='chroot "$1" bash -s '"$SUITE <${script@Q}" \
            "$SUITE" "$workshop/root" 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
        # These two are the machine's, or are emptied by mmdebstrap after its hooks.
        rm "$workshop/root/etc/apt/apt.conf.d/99mmdebstrap"
        echo 0d401d000d401d000d401d000d401d00 >"$workshop/root/etc/machine-id"
        mv "$workshop/root" "$image"
        rm -r "$workshop"
    fi
    echo "$image"
}

# layer_image NAME BASE: builds the layer if need be and prints the image.
layer_image() {
    local script=$LAB_SOURCE/images/$1.sh base=$2 layer workshop
    layer=$CACHE/images/$1-$(cat "$script" "$LAB_SOURCE/images/in-layer.sh" - <<<"$base" | digest)
    if [[ ! -d $layer ]]; then
        say "building the $1 layer (once)"
        workshop=$(image_workshop "$1")
        quietly unshare --mount --net "$CALL" run_layer_script "$1" "$base" "$workshop"
        group_remove workshop
        mv "$workshop/upper" "$layer"
        rm -r "$workshop"
    fi
    echo "$layer:$base"
}

run_layer_script() {
    group_join workshop
    container_prepare "$3" "$2"
    container_run "$3" --as-pid2 --bind-ro="$MIRROR:/run/mirror" \
        --bind-ro="$LAB_SOURCE/images:/run/images" bash /run/images/in-layer.sh "$1"
}

# kind_image KIND: builds what is not cached and prints the image. A kind is a script in
# lab/images/, and is Debian 12 unless it has a line "# suite: NAME".
kind_image() {
    local script=$LAB_SOURCE/images/$1.sh SUITE=$SUITE suite base
    [[ $1 =~ ^[a-z0-9-]+$ && $1 != in-layer && -f $script ]] || die_of_usage "no kind '$1'; see lab/images/"
    suite=$(sed -n 's/^# suite: //p' "$script")
    SUITE=${suite:-$SUITE}
    mirror_make_key
    base=$(base_image board)
    mirror_refresh "$base"
    [[ ! -e $LAB_SOURCE/packages/$1.txt ]] || mirror_refresh "$base" "$1"
    if [[ $1 == board ]]; then echo "$base"; else layer_image "$1" "$base"; fi
}
