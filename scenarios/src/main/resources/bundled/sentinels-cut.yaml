name: The sentinels cannot talk to each other
description: >-
  A firewall lets them reach the servers, so they know of each other, but not ask each other.
  Each sees SDOWN, and none ODOWN.
# Cure: --set timeline.0.for=10s => failovers=1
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
  - {at: 0s, partition: [[s1], [s2], [s3]]}
  - {at: 0s, crash: m1}
expect: [sdown_ms<5000, odown_ms=never]
