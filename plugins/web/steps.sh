# shellcheck shell=bash
# For plugins that have pages. A site is one file of lighttpd settings.

_sites=/etc/scmt-web/sites

# check_web_port PORT
check_web_port() {
    if [[ ! $1 =~ ^[1-9][0-9]{0,4}$ ]] || (($1 > 65535)); then
        fail "'$1' is not a valid port. Use a number from 1 to 65535."
    fi
    require_port "$1" scmt-web.service "Choose another with --set port=NUMBER."
}

# publish_site NAME PORT TEMPLATE
publish_site() {
    local site address
    site=$(render "$3")
    for address in "$SCMT_MASTER_IP" 127.0.0.1; do
        site+=$'\n'"\$SERVER[\"socket\"] == \"$address:$2\" { }"
    done
    (
        flock 9
        put_file "$_sites/$1.conf" <<<"$site"
        start_service scmt-web.service
        for _ in {1..100}; do
            (: <>"/dev/tcp/$SCMT_MASTER_IP/$2") 2>/dev/null && exit 0
            sleep 0.05
        done
        fail "The web server does not answer on port $2. See: journalctl -u scmt-web"
    ) 9>/run/scmt-web.lock
}

# withdraw_site NAME: removing the last site stops the server.
withdraw_site() {
    (
        flock 9
        rm -f "$_sites/$1.conf"
        if compgen -G "$_sites/*.conf" >/dev/null; then
            restart_service scmt-web.service
        else
            stop_service scmt-web.service
        fi
    ) 9>/run/scmt-web.lock
}

# keep_out_of_apache PACKAGE: Debian's packages add themselves to an Apache that they find,
# which may face the internet.
keep_out_of_apache() {
    if installed_by_us "$1" && [[ -e /etc/apache2/conf-enabled/$1.conf ]]; then
        a2disconf --quiet "$1"
        systemctl try-reload-or-restart apache2.service
    fi
}
