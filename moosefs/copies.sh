# shellcheck shell=bash disable=SC2034
# Asks the metadata server how many copies there are. It counts chunks: a file has one for each 64 MiB.

# Fails if the server does not answer. It sets:
#   SERVERS           the hosts that keep copies and are connected
#   SINGLE, MISSING   the chunks with one copy, and with none
#   FREE, SIZE        the bytes of files that still fit on those hosts' disks, and that would fit on empty ones
#   STAYING           the addresses of those hosts that still hold chunks or take new ones, with spaces around each
count_copies() {
    _count 0
}

# The same, without the copies on hosts that are leaving.
count_staying_copies() {
    _count 1
}

_count() {
    local counts
    counts=$(perl "$SCMT_DIR/count.pl" "$SCMT_MASTER_IP" "$CLIENT_PORT" "$1") || return 1
    read -r SERVERS SINGLE MISSING FREE SIZE STAYING <<<"$counts"
    STAYING=" $STAYING "
}

write_metrics() {
    if ! count_copies; then
        put_file "$RUN/metrics" <<<'shared_copies 0'
        return
    fi
    put_file "$RUN/metrics" <<END
shared_copies $((MISSING > 0 || SERVERS == 0 ? 0 : SINGLE > 0 || SERVERS == 1 ? 1 : 2))
shared_single $SINGLE
shared_missing $MISSING
shared_free $FREE
shared_disk $((SIZE ? 100 * (SIZE - FREE) / SIZE : 100))
END
}
