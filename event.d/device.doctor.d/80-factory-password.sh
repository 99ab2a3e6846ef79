#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/passwords.sh"

accounts=$(guessable_accounts)
for account in $accounts; do
    finding "Anyone can guess the password of $account." "Change it, or lock it with: scmt exec -- passwd --lock $account"
done
