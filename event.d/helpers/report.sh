# shellcheck shell=bash
# Other people will read a report. So its steps show what programs say of their state, and copy no file that may hold a secret.

# show COMMAND-LINE...: prints each with its output. One that is not installed is skipped.
show() {
    local line
    for line; do
        has_command "${line%% *}" || continue
        printf '$ %s\n' "$line"
        timeout 20 bash -c "$line" 2>&1 | cut -c -200 || true
        echo
    done
}
