name: Five sentinels, four replicas, and a silent master
engine: redis-7.0
duration: 20s
sentinel:
  quorum: 3
  down-after-milliseconds: 2000
  failover-timeout: 10000
  config-write: 20ms
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  r3: {role: replica}
  r4: {role: replica}
  s4: {role: sentinel}
  s5: {role: sentinel}
timeline:
  - {at: 2s, power-off: m1}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
