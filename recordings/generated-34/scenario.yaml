name: Generated timeline 34
engine: redis-8.8
duration: 30s
seed: 34
network:
  latency: 163us
  loopback-latency: 163us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 2000
  parallel-syncs: 2
server:
  save: ""
  appendonly: true
  appendfsync: always
client:
  write-every: 1s
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1533ms, power-off: m1, for: 7916ms}
  - {at: 9715ms, partition: [[s3, app], [others]], for: 5830ms}
