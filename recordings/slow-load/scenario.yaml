name: The master restarts at once, and loads for long
engine: redis-7.0
duration: 20s
network:
  bandwidth: 1000gb
  latency: 0.1ms
  loopback-latency: 0.1ms
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: 3600 1
  data-size: 800mb
  appendonly: no
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, restart: m1}
