name: A fifth shard joins a cache
description: >-
  With hash modulo N, four keys in five change their shard, and the database has to load them all again.
  On a ring, or with slots, only the new shard's fifth moves.
# Cure: --set cache.sharding=ring => keys_moved<0.26 reads_refused=0
# Cure: --set cache.sharding=slots => keys_moved<0.21 shard_skew<0.02 reads_refused=0
engine: redis-7.0
duration: 20s
cache:
  reads-per-second: 10000
  keys: 100000
  zipf: 0.6
  start: preloaded
  ttl: 1h
  sharding: modulo
database:
  capacity: 3000
  query-time: 5ms
  queue: 1000
nodes:
  m: {role: master, count: 5}
  r: {role: replica, count: 5, replicaof: m}
  s: {role: sentinel, count: 3}
  app: {role: client, count: 5, host: web}
timeline:
  - {at: 5s, add-shard: m5}
expect: [keys_moved>0.78, reads_refused>10000]
