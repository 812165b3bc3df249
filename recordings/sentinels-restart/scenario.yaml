name: Two sentinels restart from their disks during an outage
engine: redis-7.0
duration: 20s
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
  - {at: 2s, crash: m1}
  - {at: 4s, restart: [s1, s2]}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
