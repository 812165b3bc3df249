name: Reads of keys that exist nowhere go through the cache
description: >-
  Three reads in ten ask for a key that the database does not have. Nothing is stored for them, so each one
  is a query, however well the cache does on the rest.
# Cure: --set cache.bloom-false-positives=1% => reads_refused=0 db_peak_qps<1000
# Cure: --set cache.absence-ttl=60s => reads_refused=0 db_peak_qps<1000
engine: redis-7.0
duration: 20s
cache:
  reads-per-second: 10000
  keys: 100000
  zipf: 1
  ttl: 5m
  absent-reads: 30%
  absent-keys: 20000
  absence-ttl: 0s
  bloom-false-positives: 100%
database:
  capacity: 2000
  query-time: 5ms
  queue: 1000
nodes:
  m1: {role: master}
  r1: {role: replica}
  s: {role: sentinel, count: 3}
  app: {role: client}
expect: [db_peak_qps>3000, reads_refused>20000]
