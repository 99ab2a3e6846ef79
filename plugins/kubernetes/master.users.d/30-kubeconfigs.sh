#!/bin/bash
# shellcheck disable=SC2034 # For the template.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/users.sh"

# Sets tokens: a line for each, with its secret's name. Fails while Kubernetes has not filled them all in.
read_tokens() {
    tokens=$("$kube_home/api" /api/v1/namespaces/scmt-users/secrets |
        jq -r '.items[] | "\(.metadata.name) \(.data.token // error("no token yet") | @base64d)"')
}

# furnish NAME TOKEN
furnish() {
    local home=/cluster/home/$1 config
    local token_file=$home/.config/scmt/kubernetes-token
    config=$(render templates/kubeconfig.yaml)
    # A pipe in the place of a file would block all other users.
    _as_user_limit=30
    as_user "$1" put_file "$token_file" 600 <<<"$2"
    as_user "$1" put_file "$home/.config/scmt/kubeconfig" 600 <<<"$config"
    # A user's own kubeconfig stays.
    # shellcheck disable=SC2016
    as_user "$1" sh -c '[ -e ~/.kube/config ] || { mkdir -p ~/.kube && ln -sfn "$0" ~/.kube/config; }' "$home/.config/scmt/kubeconfig"
}

await scmt-kube-controller-manager.service read_tokens
failed=()
while read -r name namespace wish number _; do
    [[ $wish == present ]] || continue
    token=$(awk -v secret="$namespace.$number" '$1 == secret { print $2 }' <<<"$tokens")
    # What one user has done to their home must not keep the next from getting theirs.
    furnish "$name" "$token" </dev/null &
    wait $! || failed+=("$name")
done < <(kubernetes_users)
((${#failed[@]} == 0)) || fail "Could not write the kubeconfig in the home of: ${failed[*]}. Check that ~/.config/scmt and ~/.kube are folders."
