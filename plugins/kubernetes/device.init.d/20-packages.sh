#!/bin/bash
# The plugin runs its own containerd, beside any that Docker uses.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/requirements.sh"

mapfile -t packages < <(worker_packages)
[[ ${packages[0]} != containerd ]] || hold_back containerd containerd.service
install_packages "${kube_tools[@]}" "${packages[@]}"
