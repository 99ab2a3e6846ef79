#!/bin/bash
source "$SCMT_LIB"

follow_users
