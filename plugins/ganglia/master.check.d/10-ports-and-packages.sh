#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR_WEB/steps.sh"

check_web_port "$SCMT_SETTING_PORT"
advice='Ganglia needs it: stop that program first.'
require_port 8649 scmt-gmond-collector.service "$advice"
require_port 8651 scmt-gmetad.service "$advice"
require_port 8652 scmt-gmetad.service "$advice"
(require_packages ganglia-monitor gmetad ganglia-webfrontend php-cgi) ||
    fail "Debian 13 has dropped Ganglia's daemons. There, use: scmt install-plugin munin"
