name: A cut-off sentinel with quorum 1 tries alone, then the partition heals
engine: redis-7.0
duration: 45s
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
sentinel:
  quorum: 1
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 2s, partition: [[s1], [m1, r1, r2, s2, s3]]}
  - {at: 11s, heal: all}
  - {at: 20s, crash: m1}
