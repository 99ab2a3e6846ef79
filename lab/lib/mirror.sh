# shellcheck shell=bash
# The package archive behind http://mirror.lab/debian, filled by the machine's apt.

MIRROR=$CACHE/mirror
MIRROR_KEY=$CACHE/key/public.gpg

mirror_gpg() {
    quietly gpg --homedir "${MIRROR_KEY%/*}" --batch --yes "$@"
    gpgconf --homedir "${MIRROR_KEY%/*}" --kill gpg-agent
}

mirror_make_key() {
    [[ ! -s $MIRROR_KEY ]] || return 0
    rm -rf "${MIRROR_KEY%/*}"
    mkdir -m 700 "${MIRROR_KEY%/*}"
    mirror_gpg --passphrase '' --quick-generate-key 'SCMT lab mirror' ed25519 sign never
    mirror_gpg --output "$MIRROR_KEY" --export
}

# An apt that sees what BASE has installed, whichever Debian the machine itself runs.
mirror_configure_apt() {
    mkdir -p "$DOWNLOADS"/{lists,archives}/partial "$DOWNLOADS/empty"
    cat - <(machine_apt_settings) >"$DOWNLOADS/apt.conf" <<END
Dir::State "$DOWNLOADS";
Dir::State::Status "$1/var/lib/dpkg/status";
Dir::Cache "$DOWNLOADS";
Dir::Etc::SourceList "$1.sources.list";
Dir::Etc::SourceParts "$DOWNLOADS/empty";
Dir::Etc::Parts "$DOWNLOADS/empty";
Dir::Etc::PreferencesParts "$DOWNLOADS/empty";
Dir::Etc::Main "/dev/null";
Dir::Etc::Preferences "/dev/null";
APT::Install-Recommends "false";
APT::Sandbox::User "root";
Acquire::Languages "none";
END
}

mirror_apt() {
    APT_CONFIG=$DOWNLOADS/apt.conf quietly apt-get --yes "$@"
}

# Downloads those of the named packages that are new. One at a time, since some conflict.
mirror_download() {
    local package
    for package; do
        grep -qxF "$package" "$DOWNLOADS/done" && continue
        mirror_apt install --download-only --reinstall "$package" || return 1
        echo "$package" >>"$DOWNLOADS/done"
    done
}

mirror_index() (
    local deb name dist=dists/$SUITE architecture
    architecture=$(dpkg --print-architecture)
    local index=$dist/main/binary-$architecture/Packages
    mkdir -p "$MIRROR/debian"/{"pool/$SUITE","${index%/*}"}
    cd "$MIRROR/debian" || exit
    for deb in "$DOWNLOADS"/archives/*.deb; do
        # apt writes a version's epoch into the name, escaped; an archive leaves it out.
        name=${deb##*/}
        [[ $name != *%3a* ]] || name=${name%%_*}_${name#*%3a}
        [[ -e pool/$SUITE/$name ]] || ln "$deb" "pool/$SUITE/$name"
    done
    apt-ftparchive --quiet=2 --db "$DOWNLOADS/index.db" packages "pool/$SUITE" >"$index"
    gzip --keep --force "$index"
    rm -f "$dist"/{Release,InRelease}
    apt-ftparchive -o APT::FTPArchive::Release::Suite="$SUITE" \
        -o APT::FTPArchive::Release::Codename="$SUITE" \
        -o APT::FTPArchive::Release::Components=main \
        -o APT::FTPArchive::Release::Architectures="$architecture" \
        release "$dist" >"$DOWNLOADS/Release"
    mv "$DOWNLOADS/Release" "$dist/Release"
    mirror_gpg --output "$dist/InRelease" --clearsign "$dist/Release"
)

# mirror_refresh BASE [KIND]: brings the mirror in line with the release's list in lab/packages/, and adds the kind's own list.
mirror_refresh() {
    local base=$1 packages wanted DOWNLOADS=$CACHE/downloads/$SUITE list=packages/${2:-$SUITE}.txt stamp=$MIRROR/holds-$SUITE${2:+-$2}
    mapfile -t packages < <(sed 's/#.*//' "$LAB_SOURCE/packages/$SUITE.txt" ${2:+"$LAB_SOURCE/$list"} | grep -oE '\S+')
    wanted=$(digest <<<"$base ${packages[*]}")
    grep -qsx "$wanted" "$stamp" && return

    say "filling the mirror (a few minutes the first time)"
    mirror_configure_apt "$base"
    if ! grep -qsxF "$base" "$DOWNLOADS/done" || ! mirror_download "${packages[@]}" 2>/dev/null; then
        # A new base, or the archive has moved on: resolve everything anew, so versions agree.
        mirror_apt update --error-on=any
        echo "$base" >"$DOWNLOADS/done"
        mirror_download "${packages[@]}" || die "cannot download all of lab/$list"
    fi
    mirror_index
    echo "$wanted" >"$stamp"
}
