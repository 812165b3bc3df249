name: The master restarts empty, on Redis 6.2
engine: redis-6.2
duration: 15s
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
  - {at: 5s, crash: m1}
  - {at: 6s, restart: m1}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
client:
  timer-slack: 0ms
