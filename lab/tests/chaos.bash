# shellcheck shell=bash disable=SC2016
# Faults at random, amid joins, installs and removals. CHAOS_SEED repeats the choices of a run.

BOARDS=(board-1 board-2 board-3)

# The daemon's files get a small disk of their own, so that it can be filled.
chaos_master() {
    fresh_master
    on master sh -c 'cp -a /var/lib/scmt /root/state && mount -t tmpfs -o size=200m,mode=755 tmpfs /var/lib/scmt && cp -a /root/state/. /var/lib/scmt'
    scmt new-plugin greeter
}

# A request that was not acknowledged may or may not have taken effect, so it is made again at the end.
request() {
    local board=${BOARDS[RANDOM % 3]} word=w$RANDOM
    case $((RANDOM % 5)) in
        0 | 1)
            greeting=$word greeting_acknowledged=false
            ! ask install-plugin greeter --set "greeting=$word" --no-wait || greeting_acknowledged=true
            ;;
        2)
            greeting='' greeting_acknowledged=false
            ! ask uninstall-plugin greeter --no-wait || greeting_acknowledged=true
            ;;
        3)
            standing[$board]=unknown
            ! ask remove-device "$(mac_of "$board")" --no-wait || standing[$board]=removed
            ;;
        4)
            standing[$board]=unknown
            ! ask approve "$(mac_of "$board")" || standing[$board]=in
            ;;
    esac
}

ask() {
    echo "scmt $*"
    on master timeout 4 scmt "$@"
}

# fault DATABASE-UNIT: lasts until it is drawn a second time, or until the end.
fault() {
    local board=${BOARDS[RANDOM % 3]} kind=$((RANDOM % 10))
    echo "fault $kind on $board"
    case $kind in
        0) on master systemctl kill --kill-whom=main --signal=KILL scmtd || true ;;
        1) on master sh -c 'cat /dev/zero >/var/lib/scmt/ballast 2>/dev/null; sleep 1.5; rm /var/lib/scmt/ballast' ;;
        2) [[ ! $1 ]] || on master systemctl restart "$1" ;;&
        2 | 3) lab power-off "$board" && lab power-on "$board" ;;
        4) lab power-off "$board" ;;
        5) lab unplug "$board" ;;
        6 | 7) lab plug "$board" && lab power-on "$board" ;;
        8) lab reflash "$board" ;;
        9) lab unplug master && sleep 0.5 && lab plug master ;;
    esac
}

# storm FAULTS [DATABASE-UNIT]
storm() {
    local count board members=0
    local -A standing=([board-1]=in [board-2]=in [board-3]=in)
    local greeting='' greeting_acknowledged=true
    echo "CHAOS_SEED=${CHAOS_SEED:=2026}"
    RANDOM=$CHAOS_SEED
    lab power-on "${BOARDS[@]}"
    for ((count = 0; count < $1; count++)); do
        ((RANDOM % 2)) || request
        sleep "0.$((RANDOM % 9))"
        fault "${2-}"
    done

    lab plug "${BOARDS[@]}"
    lab power-on "${BOARDS[@]}"
    eventually 90 scmt nodes
    for board in "${BOARDS[@]}"; do
        [[ ${standing[$board]} != unknown ]] || eventually 60 scmt approve "$(mac_of "$board")"
        [[ ${standing[$board]} == removed ]] || members=$((members + 1))
    done
    if ! $greeting_acknowledged; then
        greeting=last
        eventually 60 scmt install-plugin greeter --set greeting=last --no-wait
    fi
    # No retry: what failed has to pass by itself.
    eventually 400 all_is_well "$members" || { scmt nodes; scmt plugins greeter; scmt log master; return 1; }
    for board in "${BOARDS[@]}"; do
        check_board "$board"
    done

    # However many the seed left removed, the files are compared with every board in.
    for board in "${BOARDS[@]}"; do
        scmt approve "$(mac_of "$board")"
        standing[$board]=in
    done
    eventually 200 all_is_well 3
    for board in "${BOARDS[@]}"; do
        check_board "$board"
    done
    check_generated_files
}

all_is_well() {
    scmt wait --nodes "$1" --timeout 20 2>&1 | { ! grep -E 'failed|Timed out'; } &&
        scmt nodes --json | jq -e --argjson count "$1" 'length == $count and all(.phase == "ready" and .error == null)'
}

check_board() {
    local name
    if [[ ${standing[$1]} == removed ]]; then
        run -2 scmt nodes "$(mac_of "$1")"
        return
    fi
    name=$(node_field "$(mac_of "$1")" .name)
    [[ $(on "$1" hostname) == "$name" && $(on "$1" hostname -I) == "$(node_field "$name" .ip) "* ]]
    if [[ $greeting ]]; then
        holds "$1" /etc/greeter.txt "$greeting from $name!"
    else
        node_is "$name" .plugins '{}'
    fi
}

generated_files() {
    local node
    on master sh -c 'cat /etc/hosts /etc/ssh/ssh_known_hosts /etc/dhcp/scmt.conf /etc/approx/scmt.conf /etc/greeter.members 2>&1' || true
    for node in "$@"; do
        on "$node" sh -c 'sort -u /etc/hosts /etc/hostname /etc/ssh/ssh_known_hosts /etc/apt/sources.list'
    done
}

check_generated_files() {
    local nodes before
    scmt nodes --json | jq -e '(map(.id) | unique | length) == length and (map(.ip) | unique | length) == length'
    mapfile -t nodes < <(scmt nodes --json | jq -r '.[].name')
    before=$(generated_files "${nodes[@]}")
    scmt retry "master ${nodes[*]}" --all-steps
    diff <(echo "$before") <(generated_files "${nodes[@]}")
}

# job_storm FAULTS: jobs of each kind, amid outages that are shorter and longer than a lease. It needs jobs.bash.
job_storm() {
    local count board sweep
    echo "CHAOS_SEED=${CHAOS_SEED:=2026}"
    RANDOM=$CHAOS_SEED
    plan bob storm.pln <<<$'parameter n integer range from 1 to 12\ntask main\nexec /cluster/marked storm-sweep-$n 6\nendtask'
    sweep=$(as bob 'scmt sweep run --no-wait storm.pln')
    for ((count = 1; count <= $1; count++)); do
        eventually 30 as ada "scmt submit --retries 20 -- /cluster/marked storm-$count $((3 + RANDOM % 35))"
        board=${BOARDS[RANDOM % 3]}
        case $((RANDOM % 8)) in
            0) on master systemctl kill --kill-whom=main --signal=KILL scmtd ;;
            1) lab power-off "$board" && lab power-on "$board" ;;
            2) lab power-off "$board" ;;
            3 | 4) lab unplug "$board" ;;
            5) lab unplug master && sleep $((RANDOM % 20)) && lab plug master ;;
            6 | 7) lab plug "${BOARDS[@]}" && lab power-on "${BOARDS[@]}" ;;
        esac
        sleep $((RANDOM % 12))
    done
    lab plug "${BOARDS[@]}"
    lab power-on "${BOARDS[@]}"
    eventually 400 no_job_is_open || { scmt jobs --all; on master sinfo --list-reasons; return 1; }
    # A sweep's job fails once it has lost three workers.
    as bob "timeout 200 scmt sweep wait $sweep || timeout 200 scmt sweep resume $sweep"
    no_attempts_overlap
    scmt jobs --json | jq -e ".[-$1:] | all(.state == \"done\") and any(.reruns > 0)"
    [[ $(on master awk '/^storm/ && $3 == "end" { print $1 }' /srv/common/marks | sort -u | wc -l) == $(($1 + 12)) ]]
}
