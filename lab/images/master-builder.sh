#!/bin/bash
# The usual master. Its list of packages makes the mirror hold all that a whole Debian is built from.

bash /run/images/master.sh
