name: A partition of three sides heals while each side tries to elect
engine: redis-7.0
duration: 30s
network:
  latency: 113us
  loopback-latency: 113us
sentinel:
  quorum: 1
  down-after-milliseconds: 2000
  failover-timeout: 5000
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
  - {at: 2s, partition: [[a], [b], [c]]}
  - {at: 6500ms, heal: all}
