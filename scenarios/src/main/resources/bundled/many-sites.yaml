name: Seventeen sentinels in nine sites
description: >-
  The further apart the sentinels, the more of them stand before the first request for a vote arrives.
  Sweep network.zone-latency: recovery times cluster twice failover-timeout apart.
# Cure: --set nodes.first.down-after-milliseconds=3000 --set nodes.first.quorum=1 => election_rounds=1 failovers=1
duration: 70s
seed: 2
network:
  zone-latency: {lognormal: {median: 70ms, p99: 150ms}}
sentinel:
  quorum: 9
  down-after-milliseconds: 5000
  failover-timeout: 10000
  config-write: 20ms
nodes:
  m1: {role: master, zone: z1}
  r1: {role: replica, zone: z2}
  r2: {role: replica, zone: z3}
  first: {role: sentinel, zone: z1}
  s: {role: sentinel, count: 16, zone: [z2, z3, z4, z5, z6, z7, z8, z9]}
timeline:
  - {at: 0s, crash: m1}
expect: [split_vote=true, failovers=1, failover_ms>25000]
