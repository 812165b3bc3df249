name: One second between the two sentinels cures the collision
description: >-
  As equal-down-after, but s2 waits a second longer. By then s1 has asked for its vote, and has it.
engine: redis-7.0
duration: 145s
network:
  latency: 0.1ms
sentinel:
  quorum: 1
  down-after-milliseconds: 10000
  failover-timeout: 60000
  config-write: 80ms
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel, down-after-milliseconds: 11000}
timeline:
  - {at: 0s, crash: m1}
expect: [split_vote=false, election_rounds=1, failovers=1, failover_ms<13000]
