name: A rolling upgrade that loses nothing
description: >-
  The sentinels and replicas restart one by one. Then the master is shut down in good order:
  it holds writes until its replicas have all of them, and the sentinels replace it.
duration: 120s
measure-from: 75s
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
  - {at: 0s, shutdown: s1, for: 2s, engine: redis-7.4}
  - {at: 15s, shutdown: s2, for: 2s, engine: redis-7.4}
  - {at: 30s, shutdown: s3, for: 2s, engine: redis-7.4}
  - {at: 45s, shutdown: r1, for: 2s, engine: redis-7.4}
  - {at: 60s, shutdown: r2, for: 2s, engine: redis-7.4}
  - {at: 75s, shutdown: m1, for: 10s, engine: redis-7.4}
expect: [failovers=1, writes_lost=0, write_outage_ms<5000]
