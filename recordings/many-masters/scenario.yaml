name: Six masters on the same sentinels die at once
engine: redis-7.0
duration: 35s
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
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  m: {role: master, count: 6}
  r: {role: replica, count: 6, replicaof: m}
timeline:
  - {at: 2s, crash: m}
