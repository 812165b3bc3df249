name: A master that needs a replica is cut off, on Redis 6.2
engine: redis-6.2
duration: 30s
network:
  latency: 115us
  loopback-latency: 115us
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
  min-replicas-to-write: 1
  min-replicas-max-lag: 2
nodes:
  m1: {role: master, host: a}
  r1: {role: replica, host: b}
  r2: {role: replica, host: c}
  s1: {role: sentinel, host: a}
  s2: {role: sentinel, host: b}
  s3: {role: sentinel, host: c}
  app: {role: client, host: b}
timeline:
  - {at: 2s, partition: [[a], [b, c]]}
  - {at: 8s, heal: all}
