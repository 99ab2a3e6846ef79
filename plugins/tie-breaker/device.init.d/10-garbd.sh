#!/bin/bash
# shellcheck disable=SC2034,SC2086 # The variables are for the template.
source "$SCMT_LIB"

hold_back galera-arbitrator-4 garb.service
install_packages $SCMT_PACKAGES

id scmt-tie-breaker &>/dev/null || useradd --system --home-dir /nonexistent --shell /usr/sbin/nologin scmt-tie-breaker
key=/etc/scmt-tie-breaker.pem
put_file $key 400 <"$SCMT_STATE_DIR/export/group.pem"
chown scmt-tie-breaker $key
addresses=$(<"$SCMT_STATE_DIR/export/addresses")
times=$(<"$SCMT_STATE_DIR/export/times")
put_template templates/tie-breaker.sh /usr/local/lib/scmt/tie-breaker 755
put_unit templates/scmt-tie-breaker.service
start_service scmt-tie-breaker.service
