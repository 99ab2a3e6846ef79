#!/bin/bash
# Lists every node, member or not, so that coming and going restarts nothing. Jobs outlive a restart.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/accounting.sh"

# describe NAME ADDRESS CORES MEMORY: a kernel update may take a little of the memory.
describe() {
    echo "NodeName=$1 NodeAddr=$2 CPUs=${SCMT_SETTING_SLOTS/cores/$3} RealMemory=$(($4 * 95 / 100))"
}

node_lines=$(
    [[ $SCMT_MASTER_COMPUTES == false ]] || describe master "$SCMT_MASTER_IP" "$SCMT_NODE_CORES" "$SCMT_NODE_MEMORY"
    while read -r name address _ cores memory _; do
        describe "$name" "$address" "$cores" "$memory"
    done <"$SCMT_NODES_FILE"
)
# Slurm has one figure for all nodes. The daemon raises it for a job that goes to larger ones.
memory_share=$(awk -F '[ =]' 'NF && (!least || $8 / $6 < least) { least = $8 / $6 } END { print (least < 1 ? 1 : int(least)) }' <<<"$node_lines")
# The controller does not start without a node.
: "${node_lines:=NodeName=none NodeAddr=127.0.0.1 State=FUTURE}"
accounting_lines=
[[ $(why_no_accounting) ]] ||
    accounting_lines=$'AccountingStorageType=accounting_storage/slurmdbd\n'"AccountingStorageHost=$SCMT_MASTER_IP"
power_saving_lines='' power_saving_parameter=''
# Or salloc, and with it each MPI command, would begin before its nodes have booted.
[[ $SCMT_NODES_SLEEP == false ]] || power_saving_lines=$(render templates/power-saving.conf) power_saving_parameter=,salloc_wait_nodes
export memory_share accounting_lines power_saving_lines power_saving_parameter
# Beside Slurm's saved state of the nodes, which a restored master lacks too.
known=/var/lib/slurm/slurmctld/scmt-nodes

from_first_release=$(grep -cs jobcomp/filetxt /etc/slurm/slurm.conf || true)
settings=$(render templates/slurm.conf)
before=$(cat /etc/slurm/slurm.conf 2>/dev/null || true)
# Only the controller needs the first job id, and the groups, which are features.
own_settings=$settings$'\nInclude /etc/slurm/scmt-job-ids.conf'
awk 'FILENAME != "-" { groups["NodeName=" $1] = $2; next } { print $0 (groups[$1] ? " Features=" groups[$1] : "") }' \
    "$SCMT_GROUPS_FILE" - <<<"$own_settings" | put_file /etc/slurm/slurm.conf

# Fails unless the running controller lacks only the new groups. The export is written after its restart.
update_features() {
    local changed name features
    # shellcheck disable=SC2001 # For each line.
    [[ $(sed 's/ Features=.*//' <<<"$before") == "$own_settings" ]] && cmp -s "$SCMT_STATE_DIR/export/slurm.conf" - <<<"$settings" &&
        is_running slurmctld.service && changed=$(grep -vxFf <(echo "$before") /etc/slurm/slurm.conf) || return 1
    while read -r name _ _ _ features; do
        scontrol update "$name" "AvailableFeatures=${features#*=}" "ActiveFeatures=${features#*=}" || return 1
    done <<<"$changed"
}

# A restart stops the scheduler for seconds, and an srun that starts just then waits for two minutes.
! update_features || exit 0
# From 24.11 it holds a number that a new accounting database would not know, and the controller would not start.
rm -f /var/lib/slurm/slurmctld/clustername
start_service slurmctld.service

# Release 0.1 gave each job 1 MB for a core, which would now be its limit.
if ((from_first_release)) && ! grep -q jobcomp/filetxt <<<"$settings"; then
    squeue --noheader --all --states pending --format '%A %m' | awk '$2 == "1M" { print $1 }' |
        xargs --no-run-if-empty -I {} scontrol update JobId={} MinMemoryCPU="$memory_share" || true
fi

source "$SCMT_DIR/helpers/states.sh"
# A new node opens when it becomes a member. It learns of Slurm only after this.
while IFS=' =' read -r _ name _; do
    [[ $name == none ]] || grep -qs "^NodeName=$name " "$known" || close_node "$name" 'no member'
done <<<"$node_lines"
put_file "$known" <<<"$node_lines"
put_file "$SCMT_STATE_DIR/export/slurm.conf" <<<"$settings"
