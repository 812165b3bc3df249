name: A client that asks only when it connects
description: >-
  It reconnects to the old master in the moment that this is demoted, as the sentinel that it asks has not switched yet.
  The servers have long recovered, and it gets READONLY for ever.
# Cure: --set client.policy=default => write_outage_ms<10000
duration: 90s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
client:
  policy: ask-on-connect
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, partition: [[s1], [m1, r1, r2, s2, s3]], for: 14s}
  - {at: 2s, node: s2, command: SENTINEL FAILOVER mymaster}
expect: [failovers=1, failover_ms<2000, write_outage_ms>70000]
