name: Generated timeline 32
engine: redis-6.2
duration: 21s
seed: 32
network:
  latency: 140us
  loopback-latency: 140us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 2000
  config-write: 100ms
  dead-peers: 2
client:
  write-every: 250ms
  policy: subscribe
  writes-per-request: 100
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  r2: {role: replica, replica-priority: 0, host: h3}
  s1: {role: sentinel, down-after-milliseconds: 1000, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
  app: {role: client}
timeline:
  - {at: 1130ms, partition: [[h2], [others]], for: 4910ms}
