#!/bin/bash
# The master's passwords are its owner's, so SCMT changes none.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/passwords.sh"

accounts=$(guessable_accounts)
for account in $accounts; do
    echo "The master's account $account has a factory password, so any user could take it over. Change it with: sudo passwd $account"
done
