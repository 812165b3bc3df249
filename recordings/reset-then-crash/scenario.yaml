name: The sentinels are reset just before the master dies
engine: redis-7.0
duration: 25s
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
sentinel:
  quorum: 2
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
  - {at: 2s, node: [s1, s2, s3], command: SENTINEL RESET mymaster}
  - {at: 3s, crash: m1}
