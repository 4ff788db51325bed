#!/bin/sh
# Gains and their intervals follow from the experiments, and noise is never ranked.
. "$SRCDIR/ctests/report/fixture.sh"
experiments() {
    made=$1
    shift
    blank "$made" ".read '$here/experiments.sql'" "$@"
}
permille='(. * 1000 | round | fabs)'

experiments run
expect ranking "$(query '.whatif | map(.target, .verdict) | join(" ")' run)" \
    'lock:queue_lock gain line:store.c:33 gain file:*.log no_measurable_gain'
expect curves "$(query ".whatif | map(.points | map(.gain | $permille))" run)" \
    '[[0,100,200,300,400],[0,50,100,150,200],[0,0,0,0,0]]'
expect speedups "$(query '.whatif[0].points | map([.speedup, .experiments])' run)" \
    '[[0,5],[0.25,5],[0.5,5],[0.75,5],[1,5]]'
# Both means have a standard error of 1% / sqrt(5), t is 2.776, and the baseline's counts 0.8 times:
# 2.776 * 0.004472 * sqrt(1 + 0.64) = 0.0159. Throughput's is that over 0.64.
expect error "$(query '.whatif[0].points[2].error * 10000 | round' run)" 159
iosync report run >text
expect_match text '^  1. halving the time under queue_lock raises throughput by 25% ± 3$'
expect_match text '^  2. halving the time on line store.c:33 raises throughput by 11% ± 3$'
expect_match text '^   - no measurable gain from halving the time in I/O on \*.log'

# A run on a machine three times as slow, which tried only the lock, must not move any gain.
experiments slow "UPDATE experiments SET ns = 3 * ns, delay_ns = 3 * delay_ns;
    DELETE FROM experiments WHERE target NOT LIKE 'lock:%'"
expect pooled "$(query ".whatif | map(.points[2] | [(.gain | $permille), .experiments])" run slow)" \
    '[[200,10],[100,5],[0,5]]'

experiments latency 'UPDATE experiments SET latency_ns = ns - 2 * delay_ns'
iosync report latency >text
expect_match text '1. halving the time under queue_lock cuts latency by 40% ± 2$'

experiments noisy "UPDATE experiments SET ns = 100000000 + 30 * (ns - 100000000)"
expect "gains within the noise" "$(query '.whatif | map(.verdict) | unique' noisy)" \
    '["no_measurable_gain"]'

# With ten times the noise, the lock's gain is 20% ± 15.9: enough alone, but not as the best of three.
experiments marginal "UPDATE experiments SET ns = 100000000 + 10 * (ns - 100000000)"
expect "one of three" "$(query '.whatif | map(.verdict) | unique' marginal)" '["no_measurable_gain"]'
change marginal "DELETE FROM experiments WHERE target NOT LIKE 'lock:%'"
expect alone "$(query '.whatif[0].summary' marginal)" \
    'halving the time under queue_lock cuts the time per unit of progress by 20% ± 16'

# unranked SQL ADVICE
unranked() {
    experiments spoiled "$1"
    iosync report spoiled >text
    expect_words text "$2"
    expect "targets ranked" "$(query '[.whatif[] | select(.verdict == "gain")] | length' spoiled)" 0
}
unranked 'DELETE FROM experiments WHERE speedup > 0 AND ns >= 100000000' \
    'too few experiments.*Run for longer'
unranked 'DELETE FROM experiments WHERE speedup = 0' 'too few experiments.*Run for longer'
unranked 'UPDATE experiments SET visits = 0' 'No progress.*IOSYNC_PROGRESS.*--progress'
unranked 'DELETE FROM experiments' 'too few experiments.*no progress.*--progress'
expect_refusal 'too few experiments' iosync report -f coz spoiled
blank plain
expect_refusal "iosync whatif" iosync report -f coz plain

iosync report run -o profile.coz
expect "the gain as Coz's viewer works it out" "$(awk -F '[\t=]' '
    $1 == "experiment" { point = $3 " " $5; time[point] += $7 }
    $1 == "throughput-point" { visits[point] += $5 }
    END { half = "lock:queue_lock 0.50"; none = "lock:queue_lock 0.00"
          print 1 - (time[half] / visits[half]) / (time[none] / visits[none]) }' profile.coz)" 0.2

# 400 seeded runs, each with a true gain of 20% and 10% of noise. For 95% intervals, 380 hold the
# truth, give or take 4.4; these are a little wider than that needs.
blank trials "WITH RECURSIVE draws(n, state) AS (
        SELECT 0, 12345 UNION ALL SELECT n + 1, state * 48271 % 2147483647
        FROM draws WHERE n < 7999)
    INSERT INTO experiments (start_at, target, speedup, ns, delay_ns, visits)
    SELECT n / 20, 'lock:a', n % 2 * 0.5,
           (100 - n % 2 * 20) * (90 + state % 21) * (50 + n % 7 * 10), 0, 50 + n % 7 * 10
    FROM draws"
for trial in $(seq 0 399); do
    cp trials trial
    change trial "DELETE FROM experiments WHERE start_at != $trial"
    iosync report -f json trial
done >trials.json
held=$(jq -s 'map(.whatif[0].points[1] |
    select((.gain - 0.2 | fabs) <= .error)) | length' trials.json)
echo "$held of 400 intervals hold the true gain"
[ "$held" -ge 368 ] || fail "the intervals are too narrow"
[ "$held" -le 396 ] || fail "the intervals are too wide"
