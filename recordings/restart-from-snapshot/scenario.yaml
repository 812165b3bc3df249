name: The master restarts quickly from a snapshot
engine: redis-7.0
duration: 15s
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
  - {at: 2s, node: m1, command: BGSAVE}
  - {at: 5s, crash: m1}
  - {at: 6s, restart: m1}
client:
  timer-slack: 0ms
