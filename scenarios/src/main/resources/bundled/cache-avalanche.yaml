name: Many keys expire together
description: >-
  All keys were loaded at the same moment with the same time to live, so twenty seconds later the cache is empty.
# Cure: --set cache.ttl-jitter=50% => reads_refused=0 db_peak_qps<2000
engine: redis-7.0
duration: 35s
cache:
  reads-per-second: 10000
  keys: 20000
  zipf: 0.6
  start: preloaded
  ttl: 20s
  ttl-jitter: 0%
database:
  capacity: 2000
  query-time: 5ms
  queue: 1000
nodes:
  m1: {role: master}
  r1: {role: replica}
  s: {role: sentinel, count: 3}
  app: {role: client}
expect: [db_peak_qps>7000, reads_refused>10000]
