name: The host of a master and a sentinel freezes
engine: redis-7.0
duration: 25s
network:
  latency: 184us
  loopback-latency: 184us
sentinel:
  quorum: 2
  down-after-milliseconds: 2000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master, host: a}
  r1: {role: replica, host: b}
  r2: {role: replica, host: c}
  s1: {role: sentinel, host: a}
  s2: {role: sentinel, host: b}
  s3: {role: sentinel, host: c}
  app: {role: client}
timeline:
  - {at: 2s, pause: a}
  - {at: 5200ms, resume: a}
