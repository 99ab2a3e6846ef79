#!/bin/bash
source "$SCMT_LIB"

{ pgrep --uid hduser --list-full --full container_ || true; } |
    sed --quiet --regexp-extended "s/.*(application_[0-9]+_[0-9]+).*/YARN's \1/p" | sort --unique
