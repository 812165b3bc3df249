name: Generated timeline 18
engine: redis-7.0
duration: 16s
seed: 18
network:
  latency: 143us
  loopback-latency: 143us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 5000
  quorum: 3
server:
  repl-diskless-sync: false
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, replica-priority: 10, host: h2}
  r2: {role: replica, host: h3}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
timeline:
  - {at: 1689ms, crash: h3}
