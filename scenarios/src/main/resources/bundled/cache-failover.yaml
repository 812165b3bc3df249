name: The master of a cache crashes
description: >-
  Until a replica is promoted every read falls through to a database that was sized for the misses alone.
  The replica has the keys, so the stampede ends with the failover.
# Cure: --set sentinel.down-after-milliseconds=500 --set database.queue=15000 => failovers=1 reads_refused=0
# Cure: --set database.capacity=12000 => reads_refused=0 read_p99_us<10000
engine: redis-7.0
duration: 20s
sentinel:
  quorum: 2
  down-after-milliseconds: 5000
server:
  save: ""
cache:
  reads-per-second: 10000
  keys: 100000
  zipf: 1
  ttl: 5m
database:
  capacity: 2000
  query-time: 5ms
  queue: 1000
nodes:
  m1: {role: master}
  r1: {role: replica}
  s: {role: sentinel, count: 3}
  app: {role: client}
timeline:
  - {at: 5s, crash: m1}
expect: [failovers=1, db_peak_qps>9000, reads_refused>25000]
