# shellcheck shell=bash
source "$SCMT_DIR/helpers/states.sh"

# For the jobs that --now did not wait for. The shutdown would fail them with its signal, or wait 90 s for them.
end_jobs() {
    sh "$SCMT_DIR/files/end-jobs.sh"
    # If the controller is away, it learns of it from the watchdog.
    give_up_node "$SCMT_NODE_NAME" 'it is shut down' || true
}
