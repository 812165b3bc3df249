name: Generated timeline 38
engine: valkey-9.1
duration: 56s
seed: 38
network:
  latency: 136us
  loopback-latency: 136us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 12000
  config-write: 100ms
  dead-peers: 1
nodes:
  m1: {role: master, host: h1}
  m2: {role: master, host: h5}
  r1: {role: replica, replicaof: m1, host: h2}
  r2: {role: replica, replicaof: m2, host: h3}
  r3: {role: replica, replicaof: m1, host: h4}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
timeline:
  - {at: 1662ms, restart: h5}
  - {at: 16696ms, restart: h5}
  - {at: 33450ms, restart: m1}
  - {at: 35263ms, partition: [[h1], [others]], for: 6481ms}
