name: Generated timeline 4
engine: redis-8.8
duration: 38s
seed: 4
start: cold
network:
  latency: 139us
  loopback-latency: 139us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 3000
  quorum: 1
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  r2: {role: replica, replica-priority: 10, host: h3}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
timeline:
  - {at: 16898ms, crash: s1}
  - {at: 16941ms, crash: h3, for: 6076ms}
