name: A client is cut off together with the master
description: >-
  The majority promotes a replica while the old master goes on acknowledging writes.
  All of those are lost when it is demoted, about ten seconds after the network heals.
# Cure: --set server.min-replicas-to-write=1 --set server.min-replicas-max-lag=2 => failovers=1 writes_lost<40
engine: redis-7.0
duration: 45s
network:
  latency: 0.1ms
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
client:
  write-every: 100ms
  timeout: 1s
  retry-after: 100ms
nodes:
  m1: {role: master, host: a}
  r1: {role: replica, host: b}
  r2: {role: replica, host: c}
  s1: {role: sentinel, host: a}
  s2: {role: sentinel, host: b}
  s3: {role: sentinel, host: c}
  app: {role: client, host: a}
timeline:
  - {at: 2s, partition: [[a], [b, c]]}
  - {at: 17s, heal: all}
expect: [failovers=1, writes_lost>200]
