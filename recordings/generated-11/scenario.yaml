name: Generated timeline 11
engine: redis-7.0
duration: 41s
seed: 11
network:
  latency: 140us
  loopback-latency: 140us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 12000
server:
  save: 5 1
  appendonly: true
client:
  write-every: 250ms
  policy: subscribe
  wait-replicas: 1
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  r2: {role: replica, host: h3}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
  app: {role: client}
timeline:
  - {at: 1422ms, restart: m1}
  - {at: 5509ms, pause: s2, for: 21224ms}
