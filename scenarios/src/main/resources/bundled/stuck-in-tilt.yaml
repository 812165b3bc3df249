name: Slow name look-ups keep the sentinels in TILT
description: >-
  The dead master's name takes seconds to look up, and each attempt to reconnect blocks a sentinel for that long.
  Nothing happens until 30 s after the last such stall.
# Cure: --set sentinel.resolve-hostnames=no => failovers=1 failover_ms<12000
duration: 100s
sentinel:
  quorum: 2
  down-after-milliseconds: 10000
  failover-timeout: 10000
  resolve-hostnames: yes
nodes:
  m1: {role: master, hostname: redis-0.redis}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 0s, crash: m1}
  - {at: 0s, dns: m1, lookup: 2500ms, fails: yes, for: 40s}
expect: [failovers=1, failover_ms>65000]
