name: The sentinels come back too late
description: >-
  They restart more than ten times down-after-milliseconds after the master died,
  and so find every replica's data too old to promote, for ever.
# Cure: --set timeline.1.for=20s => failovers=1
duration: 90s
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
timeline:
  - {at: 0s, crash: m1}
  - {at: 0s, crash: [s1, s2, s3], for: 45s}
expect: [elected_ms<55000, failovers=0]
