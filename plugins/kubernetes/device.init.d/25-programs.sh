#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

list=$SCMT_STATE_DIR/export/programs-$(dpkg --print-architecture)
while read -r sum source; do
    program=$kube_home/bin/${source##*/}
    [[ ! -e $program || $(sha256sum <"$program") != "$sum "* ]] || continue
    [[ -r $source ]] || fail "$HOSTNAME does not see $source. With shared.mode external, mount the master's /cluster there yourself."
    install -D -m 755 "$source" "$program.new"
    [[ $(sha256sum <"$program.new") == "$sum "* ]] ||
        fail "$source is damaged. Uninstall the plugin, which keeps the data, and install it again."
    mv "$program.new" "$program"
done <"$list"
