name: The preferred replica is cut off from its master, which then dies
engine: redis-7.0
duration: 22s
network:
  latency: 131us
  loopback-latency: 131us
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
  min-replicas-to-write: 1
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 10}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1s, partition: [[m1], [r1]]}
  - {at: 4s, crash: m1}
  - {at: 6s, heal: all}
