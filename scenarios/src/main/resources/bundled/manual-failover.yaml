name: SENTINEL FAILOVER loses writes
description: >-
  The old master stays writable until a sentinel demotes it, about eleven seconds later.
  A client that keeps its connection writes there all that time.
# Cure: --set client.policy=subscribe => failovers=1 writes_lost<20
# Cure: --set engine=valkey-9.1 --set 'timeline.0.command=SENTINEL FAILOVER mymaster COORDINATED' => failovers=1 writes_lost=0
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
  app: {role: client}
timeline:
  - {at: 2s, node: s1, command: SENTINEL FAILOVER mymaster}
expect: [failovers=1, false_failovers=0, writes_lost>90]
