name: Two sentinels with equal files vote for themselves
description: >-
  Both sentinels mark the dead master down in the same instant, and each stands before it hears the other.
  The vote splits, and nobody may stand again for twice failover-timeout.
# Cure: --set nodes.s2.down-after-milliseconds=11000 => split_vote=false failover_ms<13000
engine: redis-7.0
duration: 145s
seed: 2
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
  s2: {role: sentinel}
timeline:
  - {at: 0s, crash: m1}
expect: [split_vote=true, election_rounds=2, failovers=1, failover_ms>130000]
