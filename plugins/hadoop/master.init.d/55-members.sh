#!/bin/bash
# The NameNode reads a time limit from this file as it starts, so it cannot wait for the members step.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/members.sh"

as_user hduser touch "$leaving_list"
put_members_config >/dev/null
