#!/bin/bash
# Its key opens nodes with OpenSSH and with Dropbear.
source "$SCMT_LIB"

cluster_account mpiuser "$SCMT_SETTING_UID"
cluster_home mpiuser
