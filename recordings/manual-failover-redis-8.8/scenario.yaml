name: An operator orders a failover of a master that needs a replica, on Redis 8.8
engine: redis-8.8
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
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, node: s1, command: SENTINEL FAILOVER mymaster}
