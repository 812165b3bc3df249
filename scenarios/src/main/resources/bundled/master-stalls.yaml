name: The master only stalls
description: >-
  A fork or a slow command blocks it for a little longer than down-after-milliseconds, and it is replaced though it lives.
  Sweep timeline.0.for to see where that begins.
# Cure: --set sentinel.down-after-milliseconds=6000 => failovers=0
duration: 30s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 0s, pause: m1, for: 5500ms}
expect: [failovers=1, false_failovers=1]
