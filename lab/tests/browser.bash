# shellcheck shell=bash
# Chromium in the network of the master, or of BROWSER_HOST, steered by WebDriver.

DRIVER=http://127.0.0.1:9515

start_browser() {
    "$LAB/lab" beside "${BROWSER_HOST:-master}" chromedriver --port=9515 &>/dev/null 3>&- &
    export DRIVER_PID=$!
    eventually 20 lab beside "${BROWSER_HOST:-master}" curl --silent --fail --noproxy '*' $DRIVER/status
    local flags=(--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --no-proxy-server
        --disable-background-networking --disable-component-update --disable-sync)
    BROWSER=/session/$(BROWSER='' browser /session "$(printf '%s\n' "${flags[@]}" | jq -Rn '{capabilities: {alwaysMatch:
        {acceptInsecureCerts: true, unhandledPromptBehavior: "ignore", "goog:chromeOptions": {args: [inputs]}, "goog:loggingPrefs": {browser: "WARNING"}}}}')" | jq -r .sessionId)
    export BROWSER
}

stop_browser() {
    lab beside "${BROWSER_HOST:-master}" curl --silent --noproxy '*' --request DELETE "$DRIVER$BROWSER" >/dev/null
    kill "$DRIVER_PID"
}

# browser PATH [JSON]: prints the answer's value.
browser() {
    local answer
    answer=$(lab beside "${BROWSER_HOST:-master}" curl --silent --noproxy '*' --fail-with-body ${2:+--json "$2"} "$DRIVER$BROWSER$1") ||
        { echo "$answer" | cut -c 1-300 >&2 && return 1; }
    jq -c .value <<<"$answer"
}

# log_in USER: at the SITE that the test has set.
log_in() {
    visit "$SITE/login?$(as "$1" 'scmt dashboard 2>/dev/null' | cut -d '?' -f 2)"
    eventually 10 shows "$1 \("
}

visit() {
    browser /url "$(jq -n --arg url "$1" '{$url}')" >/dev/null
}

# script EXPRESSION: prints its value in the page.
script() {
    browser /execute/sync "$(jq -n --arg text "$1" '{script: "return \($text)", args: []}')" | jq -r .
}

# shows PATTERN: on the page's text, with its white space evened out.
shows() {
    local text
    text=$(script 'document.body.innerText.replace(/\s+/g, " ")')
    echo "$text"
    [[ $text =~ $1 ]]
}

# hides PATTERN: there is a page, and its text does not have that.
hides() {
    local text
    text=$(shows SCMT) && echo "$text" && [[ ! $text =~ $1 ]]
}

# button LABEL: the one of that text or accessible name, once it takes clicks.
button() {
    browser /element "$(jq -n --arg name "$1" '{using: "xpath",
        value: "//button[(.=\"\($name)\" or @aria-label=\"\($name)\") and not(@aria-disabled or @aria-busy or @disabled)]"}')" | jq -er '.[]'
}

press() {
    eventually 5 button "$1" && browser "/element/$(button "$1")/click" '{}' >/dev/null
}

# click_twice LABEL MILLISECONDS: at one place, with that pause.
click_twice() {
    eventually 5 button "$1"
    browser /actions "$(jq -n --arg id "$(button "$1")" --argjson pause "$2" '[{type: "pointerDown", button: 0}, {type: "pointerUp", button: 0}] as $click |
        {actions: [{type: "pointer", id: "mouse", actions:
            [{type: "pointerMove", x: 0, y: 0, origin: {"element-6066-11e4-a52e-4f735466cecf": $id}}, $click[], {type: "pause", duration: $pause}, $click[]]}]}')" >/dev/null
}

follow_link() {
    local element
    element=$(browser /element "$(jq -n --arg value "$1" '{using: "link text", $value}')" | jq -er '.[]') &&
        browser "/element/$element/click" '{}' >/dev/null
}

# answer accept|dismiss: prints the question.
answer() {
    eventually 20 browser /alert/text
    browser /alert/text | jq -r .
    browser "/alert/$1" '{}' >/dev/null
}

# type_into NAME TEXT: in the form's field of that name.
type_into() {
    local element
    element=$(browser /element "{\"using\": \"css selector\", \"value\": \"[name=$1]\"}" | jq -er '.[]') &&
        browser "/element/$element/value" "$(jq -n --arg text "$2" '{$text}')" >/dev/null
}

# key CODE [TIMES]: one of WebDriver's, such as E004 for Tab.
key() {
    browser /actions "$(jq -n --argjson value "\"\\u$1\"" --argjson times "${2:-1}" \
        '{actions: [{type: "key", id: "keys", actions: [range($times) | {type: ("keyDown", "keyUp"), $value}]}]}')" >/dev/null
}

# pretend WIDTH light|dark
pretend() {
    browser /goog/cdp/execute '{"cmd": "Emulation.setDeviceMetricsOverride",
        "params": {"width": '"$1"', "height": 850, "deviceScaleFactor": 1, "mobile": false}}' >/dev/null
    browser /goog/cdp/execute '{"cmd": "Emulation.setEmulatedMedia",
        "params": {"features": [{"name": "prefers-color-scheme", "value": "'"$2"'"}]}}' >/dev/null
}

# The page does not scroll sideways. Charts follow the window a frame late.
fits() {
    local excess
    excess=$(script 'document.documentElement.scrollWidth - document.documentElement.clientWidth')
    echo "$(script 'location.hash + " at " + innerWidth') is $excess pixels too wide"
    [[ $excess == 0 ]]
}

# Every button is large enough for a finger, and for its text.
suits_fingers() {
    local small
    small=$(script '[...document.querySelectorAll("main button, main a.button, header button, nav a")]
        .filter(one => one.offsetWidth < 44 || one.offsetHeight < 44 || one.scrollWidth > one.clientWidth).map(one => one.innerText).join()')
    echo "too small: $small"
    [[ ! $small ]]
}

# screenshot NAME: only if LAB_SCREENSHOTS names a folder for it.
screenshot() {
    [[ ! ${LAB_SCREENSHOTS:-} ]] || browser /screenshot | jq -r . | base64 --decode >"$LAB_SCREENSHOTS/$1.png"
}

# The pages have logged nothing since the last call.
has_no_complaints() {
    browser /se/log '{"type": "browser"}' | jq -e 'if length == 0 then true else error end'
}
