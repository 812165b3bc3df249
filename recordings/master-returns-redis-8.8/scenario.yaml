name: The old master comes back to a master that needs it, on Redis 8.8
engine: redis-8.8
duration: 35s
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
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, crash: m1}
  - {at: 9s, restart: m1}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
client:
  timer-slack: 0ms
