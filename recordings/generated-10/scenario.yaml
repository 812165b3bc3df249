name: Generated timeline 10
engine: redis-7.0
duration: 16s
seed: 10
network:
  latency: 127us
  loopback-latency: 127us
sentinel:
  down-after-milliseconds: 500
  failover-timeout: 5000
  quorum: 1
nodes:
  m1: {role: master, host: h1}
  m2: {role: master, host: h5}
  r1: {role: replica, replicaof: m1, replica-priority: 0, host: h2}
  r2: {role: replica, replicaof: m2, host: h3}
  r3: {role: replica, replicaof: m1, replica-priority: 10, host: h4}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
timeline:
  - {at: 1110ms, restart: h1}
