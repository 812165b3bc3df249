name: Three sentinels, the master crashes
description: The usual deployment and a clean failover, about a second after down-after-milliseconds.
engine: redis-7.0
duration: 10s
network:
  latency: 0.1ms
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 0s, crash: m1}
expect: [split_vote=false, failovers=1, failover_ms<5000]
