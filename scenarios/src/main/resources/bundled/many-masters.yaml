name: A majority of votes, yet not elected
description: >-
  A hundred masters die at once. Their sentinels have one epoch counter, so each master's election
  raises it under the others, and votes already cast stop counting.
duration: 45s
seed: 2
sentinel:
  quorum: 3
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 5ms
nodes:
  m: {role: master, count: 100}
  r: {role: replica, count: 100, replicaof: m}
  s: {role: sentinel, count: 5}
timeline:
  - {at: 0s, crash: m}
expect: [election_rounds>100, failover_ms>20000]
