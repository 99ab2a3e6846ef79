#!/bin/bash
# approx fetches each package once for all nodes. master.nodes.d tells it their repositories.
source "$SCMT_LIB"

touch /etc/approx/scmt.conf
put_template templates/approx.curlrc /etc/approx/scmt/.curlrc
put_unit templates/scmt-approx.socket templates/scmt-approx@.service
start_service scmt-approx.socket
