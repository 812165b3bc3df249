name: The master restarts empty before anyone notices
description: >-
  Without persistence it comes back with nothing, sooner than down-after-milliseconds.
  There is no failover, and the replicas copy the empty master.
# Cure: --set timeline.0.for=8s => failovers=1 writes_lost=0
# Cure: --set server.appendonly=yes => failovers=0 writes_lost=0
duration: 30s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 5s, crash: m1, for: 1s}
expect: [failovers=0, writes_lost>45]
