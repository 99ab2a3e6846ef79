#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR_WEB/steps.sh"

put_file /etc/scmt-ganglia/php8.sed <"$SCMT_DIR/files/php8.sed"
put_file /etc/scmt-ganglia/copy-pages 755 <"$SCMT_DIR/files/copy-pages.sh"
put_template templates/conf.php /etc/scmt-ganglia/conf.php
/etc/scmt-ganglia/copy-pages
put_template templates/apt.conf /etc/apt/apt.conf.d/90scmt-ganglia

publish_site ganglia "$SCMT_SETTING_PORT" templates/site.conf
