# shellcheck shell=bash
# What the power drivers that speak HTTP share.

: "${SCMT_SETTING_HOST:?give the device a host}"
{ has_command curl && has_command jq; } || install_packages curl jq

# curl_option NAME VALUE: a line of curl's config.
curl_option() {
    local value=${2//\\/\\\\}
    printf '%s = "%s"\n' "$1" "${value//\"/\\\"}"
}

# fetch SCHEME PATH <CONFIG: the config has the password, which no command line may show.
fetch() {
    local url=$SCMT_SETTING_HOST
    [[ $url == *://* ]] || url=$1://$url
    curl --disable --config - --silent --show-error --fail --noproxy '*' --max-time 10 --max-filesize 1M --url "${url%/}$2"
}
