name: The master is restarted at once, on Valkey 9.1
engine: valkey-9.1
duration: 12s
network:
  latency: 151us
  loopback-latency: 151us
sentinel:
  quorum: 2
  down-after-milliseconds: 1000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
  min-replicas-to-write: 1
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
