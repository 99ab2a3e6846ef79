#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/passwords.sh"

if ! can_check_passwords; then
    finding "It may still have a factory password. SCMT cannot check that without Perl or Python." \
        "Install one of them on it, then run: scmt retry $SCMT_NODE_NAME --all-steps"
    exit
fi

accounts=$(guessable_accounts)
for account in $accounts; do
    finding "Anyone can guess the password of $account." "Change it, or lock it with: scmt exec -- passwd --lock $account"
done
