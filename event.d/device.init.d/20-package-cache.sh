#!/bin/bash
# Sends apt through the master's cache: http://example.org/debian becomes
# http://MASTER:9999/http_example.org/debian. Both formats of source list keep their options.
source "$SCMT_LIB"

# dnf chooses among mirrors over HTTPS, so it downloads through the gateway.
[[ $(package_manager) == apt ]] || exit 0

cache=http://$SCMT_MASTER_IP:9999
rules=(-e "s#http://[0-9.]+:9999/(https?_)#$cache/\1#g")
while read -r server; do
    name=${server/:\/\//_}
    rules+=(-e "/^[[:space:]]*(deb|uris:)/I s#([][:space:]:])${server//./\\.}(/|[[:space:]]|\$)#\1$cache/${name/:/_}\2#g")
done <"$SCMT_REPOSITORIES_FILE"

for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -f $list ]] || continue
    sed --regexp-extended --in-place --follow-symlinks "${rules[@]}" "$list"
done

put_template templates/apt.conf /etc/apt/apt.conf.d/60scmt
forget_package_lists
