name: The chosen replica dies as it is promoted
engine: redis-7.0
duration: 30s
network:
  latency: 100us
  loopback-latency: 100us
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 4000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 10}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, crash: m1}
  - {at: 5600ms, crash: r1}
