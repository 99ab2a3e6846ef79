#!/bin/bash
[[ ! -e /var/lib/scmt-shared/plan ]] || bash /usr/share/scmt/moosefs/doctor.sh
