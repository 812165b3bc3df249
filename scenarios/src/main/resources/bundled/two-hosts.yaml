name: Two boxes cannot fail over
description: >-
  Quorum 1 lets the surviving sentinel call the master down, but a leader needs a majority of both.
  Killing only the process fails over; losing the host never does.
# Cure: --set 'nodes.s3={role: sentinel, host: c}' => failovers=1
duration: 45s
sentinel:
  quorum: 1
  down-after-milliseconds: 3000
  failover-timeout: 10000
nodes:
  m1: {role: master, host: a}
  s1: {role: sentinel, host: a}
  r1: {role: replica, host: b}
  s2: {role: sentinel, host: b}
timeline:
  - {at: 0s, power-off: a}
expect: [odown_ms<5000, failovers=0]
