#!/bin/bash
# Replaces each of the API server's certificates that is missing, has other names, or ends within 90 days.
# Written by SCMT; edits are overwritten.
set -euo pipefail
umask 077
cd '{{secrets}}'
renewed=false

# renew NAME AUTHORITY SUBJECT EXTENSIONS
renew() {
    # The first test finds one that was made while the clock was ahead.
    if [[ $(cat "$1.extensions" 2>/dev/null) == "$4" ]] && openssl verify -CAfile "$2.crt" "$1.pem" &>/dev/null &&
        openssl x509 -in "$1.pem" -noout -checkend $((90 * 86400)) >/dev/null; then
        return
    fi
    # Key and certificate share a file, so that they change together.
    openssl ecparam -name prime256v1 -genkey -noout -out "$1.key"
    openssl req -new -key "$1.key" -subj "$3" |
        openssl x509 -req -CA "$2.crt" -CAkey "$2.key" -set_serial "0x$(openssl rand -hex 16)" -days 365 -extfile <(echo "$4") |
        cat - "$1.key" >"$1.new"
    mv "$1.new" "$1.pem"
    rm "$1.key"
    echo "$4" >"$1.extensions"
    renewed=true
}

names='IP:{{SCMT_MASTER_IP}},IP:{{api_address}},DNS:master,DNS:localhost,IP:127.0.0.1'
names+=$(printf ',DNS:%s' kubernetes{,.default{,.svc{,.cluster.local}}})
renew server ca /CN=kube-apiserver $'extendedKeyUsage=serverAuth\n'"subjectAltName=$names"
renew kubelet-client ca /CN=scmt:apiserver extendedKeyUsage=clientAuth
renew front-proxy-client front-proxy-ca /CN=front-proxy-client extendedKeyUsage=clientAuth
[[ $renewed == false ]] || ! systemctl --quiet is-active scmt-kube-apiserver.service || systemctl restart scmt-kube-apiserver.service
