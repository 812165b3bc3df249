name: One replica never follows the new master
description: >-
  r2 cannot reach r1, and holds the only parallel-syncs slot. Clients can write a second after the election,
  but the leader switches only at failover-timeout.
# Cure: --set timeline.0.for=1s => last_switch_ms<8000
duration: 45s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 30000
  parallel-syncs: 1
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 10}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 0s, partition: [[r1], [r2]]}
  - {at: 0s, crash: m1}
expect: [failover_ms<5000, write_outage_ms<5000, last_switch_ms>33000]
