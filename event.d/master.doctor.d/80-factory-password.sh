#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/passwords.sh"

accounts=$(guessable_accounts)
for account in $accounts; do
    finding "The account $account has a factory password, which anyone can guess." "Change it with: sudo passwd $account"
done
