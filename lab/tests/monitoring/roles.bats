#!/usr/bin/env bats
# Each page of the dashboard, for each role, at a phone's width and a desk's, by keyboard.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs
load ../browser

SITE=http://localhost:7269
# Each with some text that shows that it has loaded.
PAGES=('/ Processor' '/node/node-1 Steps' '/node/master master ready.*Steps' '/jobs Ended' '/job/1 Queue' '/job/2 running' '/sweep/1 Folder'
    '/submit Submit a job' '/sweep New sweep' '/usage core-hours' '/network Ethernet' '/alerts node-down' '/events slurm' '/plugins openmpi')

setup_file() {
    slurm_cluster 3
    as ada 'scmt submit --follow -- echo done by ada; scmt submit -d "A long one" sleep 3000'
    plan ada odd.pln <<<$'parameter n integer range from 1 to 4;\ntask main\nnode:execute test $n != 3\nendtask'
    as ada '! scmt sweep run odd.pln'
    as bob 'scmt submit --tasks 6 true'
    lab power-off "$(board_of "$(scmt nodes --json | jq -r --arg busy "$(job_field 2 .nodes)" 'map(.name) - [$busy] | last')")"
    eventually 60 sh -c '"$0" enter master scmt alerts | grep node-down' "$LAB/lab"
    start_browser
}

teardown_file() {
    stop_browser
}

# Presses Tab through the page, and names each control that it skips, that shows no focus, or that has no name.
keyboard_faults() {
    local controls
    controls=$(script '(() => {
        window.controls = [...document.querySelectorAll("a[href], button, input, select, textarea, summary")].filter(one => one.checkVisibility() && !one.disabled && one.tabIndex >= 0);
        window.ringed = new Set();
        window.onkeyup = ({target}) => getComputedStyle(target).outlineStyle !== "none" && ringed.add(target);
        document.getElementById("skip").focus();
        ringed.add(document.activeElement);
        return controls.length + document.querySelectorAll("main [tabindex]").length + 5;
    })()')
    key E004 "$controls"
    script 'controls.filter(one => one.isConnected && !(ringed.has(one) && (one.ariaLabel || one.textContent.trim() || one.labels?.length)))
        .map(one => one.outerHTML.slice(0, 100)).join("\n") || "none"'
}

# visit_every_page ROLE
visit_every_page() {
    local width page
    for width in 360 1280; do
        pretend "$width" light
        for page in "${PAGES[@]}"; do
            visit "$SITE/#${page%% *}"
            eventually 10 shows "${page#* }"
            eventually 5 fits
            ((width > 360)) || suits_fingers
            screenshot "$1-$width$(tr / - <<<"${page%% *}")"
            diff <(keyboard_faults) - <<<none
            script '[...document.querySelectorAll("main [data-order]")].map(one => one.ariaLabel ?? one.innerText).join("\n")' >>"$BATS_TEST_TMPDIR/orders"
        done
    done
    has_no_complaints
}

# The first word of each button that changes something.
orders() {
    cut -d ' ' -f 1 "$BATS_TEST_TMPDIR/orders" | sort -u | xargs
}

# tab_to TEXT: the next control with that text, accessible name or field name.
tab_to() {
    for _ in {1..60}; do
        key E004
        [[ $(script '(one => one.name || one.ariaLabel || one.innerText)(document.activeElement)') != "$1" ]] || return 0
    done
    return 1
}

@test "an admin has every page" {
    log_in root
    visit_every_page admin
    orders
    [[ $(orders) == *Cancel*Drain*Install*Resume*Silence*Submit*Uninstall* ]]
}

@test "a user has every page, and is offered only their own work" {
    log_in ada
    visit_every_page user
    orders
    [[ $(orders) == 'Cancel Resume Submit' ]]
    finds_nothing grep 'Cancel job 3' "$BATS_TEST_TMPDIR/orders"
}

@test "a user submits a job and cancels it by keyboard alone" {
    pretend 360 light
    tab_to Jobs
    key E007
    eventually 10 shows Ended
    tab_to 'Submit a job'
    key E007
    eventually 10 shows 'Time limit'
    tab_to command
    type_into command 'sleep 600'
    tab_to Submit
    key E007
    eventually 10 shows 'Job 4.*sleep 600'
    tab_to 'Cancel job 4'
    eventually 5 button 'Cancel job 4'
    key E007
    eventually 20 job_is 4 .state cancelled
}

@test "a viewer has every page, and is offered no change" {
    visit "$(on master env SCMT_TOKEN="$(scmt token create --role viewer --name guest)" scmt dashboard 2>/dev/null)"
    eventually 10 shows 'guest \(viewer\)'
    visit_every_page viewer
    [[ ! $(orders) ]]
}
