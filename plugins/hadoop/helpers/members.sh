# shellcheck shell=bash disable=SC2034
# What follows the members. Clients read it for each job, so no daemon restarts.
source "$SCMT_DIR/helpers/memory.sh"
source "$SCMT_DIR/helpers/leaving.sh"

put_members_config() {
    local name cores memory room rooms=() count=0 task=1024 slots=0 spare=DEFAULT sort_buffer job_heap
    while read -r name _ _ cores memory _; do
        count=$((count + 1))
        room=$(yarn_memory "$name" "$memory")
        ((room)) || continue
        rooms+=("$room")
        # A task a core and the job's own master should fit on the tightest member. YARN counts in 128s.
        task=$(clamp $((room / (cores + 1) / 128 * 128)) "$smallest_task" "$task")
    done <"$SCMT_MEMBERS_FILE"
    for room in "${rooms[@]}"; do
        slots=$((slots + room / task))
    done
    ((slots >= 2 || count == 0)) ||
        echo "HDFS works, but a job needs memory for two tasks and the members have it for $slots. Add a board."

    # Otherwise each append looks for one more DataNode, and warns that there is none.
    ((count >= SCMT_SETTING_REPLICATION)) || spare=NEVER
    sort_buffer=$((task / 6))
    job_heap=$((task / 2))
    put_template templates/members.xml "$hadoop_conf/members.xml"
    cut -f 1 "$SCMT_MEMBERS_FILE" | put_file "$hadoop_conf/workers"
}
