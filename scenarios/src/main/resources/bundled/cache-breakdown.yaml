name: One hot key expires
description: >-
  Six reads in ten are of one key, which takes a second to load. Each time that it expires, all who ask
  during that second send the same query.
# Cure: --set cache.lock=yes => reads_refused=0 db_peak_qps<200
engine: redis-7.0
duration: 30s
cache:
  reads-per-second: 10000
  keys: 1000
  zipf: 2
  ttl: 20s
  lock: no
database:
  capacity: 2000
  query-time: 1s
  queue: 1000
nodes:
  m1: {role: master}
  r1: {role: replica}
  s: {role: sentinel, count: 3}
  app: {role: client}
expect: [db_peak_qps>5000, reads_refused>2000]
