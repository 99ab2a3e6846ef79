#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/members.sh"

as_user hduser touch "$leaving_list"
put_members_config
