name: A new outage waits out an old attempt
description: >-
  A stall draws an attempt that finds no replica to promote. When the master really dies,
  every sentinel sees ODOWN and does nothing until twice failover-timeout after that attempt.
# Cure: --set sentinel.failover-timeout=10000 => failover_ms<5000
duration: 140s
measure-from: 30s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 60000
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 0}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 0s, pause: m1, for: 7s}
  - {at: 10s, node: r1, command: CONFIG SET replica-priority 100}
  - {at: 30s, crash: m1}
expect: [odown_ms<5000, failovers=1, failover_ms>90000]
