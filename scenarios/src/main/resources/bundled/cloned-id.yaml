name: The same sentinel id in every file
description: >-
  The config was copied after its first start. Each sentinel takes the others' hellos for its own,
  finds no peer, and never reaches a quorum of two.
# Cure: --set 'sentinel.myid=""' => failovers=1
duration: 30s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  myid: "5e471ee15e471ee15e471ee15e471ee15e471ee1"
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 0s, crash: m1}
expect: [sdown_ms<5000, odown_ms=never]
