# shellcheck shell=bash

# For the jobs that --now did not wait for. Killed with their slurmd, they count as lost and run again.
# The shutdown would instead fail them with its signal, or wait 90 s for them.
end_jobs() {
    systemctl kill --signal KILL slurmd.service 2>/dev/null || true
}
