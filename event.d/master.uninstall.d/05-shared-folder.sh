#!/bin/bash
# First, as the nodes' copies are reached through the master's address.
bash /usr/share/scmt/moosefs/leave.sh
