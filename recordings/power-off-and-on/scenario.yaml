name: The master loses power and comes back
engine: redis-7.0
duration: 40s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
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
  - {at: 2s, power-off: a}
  - {at: 12s, restart: a}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
client:
  timer-slack: 0ms
