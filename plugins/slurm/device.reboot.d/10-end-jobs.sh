#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/jobs.sh"

end_jobs
