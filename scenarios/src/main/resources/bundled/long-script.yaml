name: A script keeps the master busy
description: >-
  BUSY is no sign of life. Sentinel sends SCRIPT KILL, which cannot end a script that has written, and then fails over.
# Cure: --set timeline.0.killable=yes --set nodes.s1.down-after-milliseconds=6000 => failovers=0
duration: 60s
sentinel:
  quorum: 2
  down-after-milliseconds: 8000
  failover-timeout: 20000
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 0s, busy: m1, for: 30s, killable: no}
expect: [failovers=1, false_failovers=1]
