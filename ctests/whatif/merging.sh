#!/bin/sh
# The experiments of two runs add up in one report, and in a profile for Coz.
# timeout: 180
. "$SRCDIR/ctests/whatif/common.sh"

study points 12 --target lock:queue_lock
first=$(ask 'SELECT count(*) FROM experiments WHERE speedup = 0.5')
mv iosync.data first.data
study points 12 --target lock:queue_lock
second=$(ask 'SELECT count(*) FROM experiments WHERE speedup = 0.5')

iosync report -f json first.data iosync.data >merged.json
expect "experiments at a half" "$(jq '.whatif[] | select(.target == "lock:queue_lock") |
    .points[] | select(.speedup == 0.5) | .experiments' merged.json)" $((first + second))
expect "damaged values" "$(grep -c damaged merged.json)" 0
iosync report -f coz first.data iosync.data >profile.coz
expect "in Coz's format" "$(grep -c 'selected=lock:queue_lock.speedup=0.50' profile.coz)" \
    $((first + second))
