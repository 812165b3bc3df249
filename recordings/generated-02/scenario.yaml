name: Generated timeline 2
engine: redis-7.0
duration: 18s
seed: 2
network:
  latency: 121us
  loopback-latency: 121us
sentinel:
  down-after-milliseconds: 500
  failover-timeout: 2000
  quorum: 1
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 1395ms, restart: m1}
  - {at: 3956ms, power-off: s3}
