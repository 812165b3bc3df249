name: Generated timeline 39
engine: redis-7.0
duration: 56s
seed: 39
network:
  latency: 142us
  loopback-latency: 142us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 12000
  config-write: 20ms
  parallel-syncs: 2
server:
  appendonly: true
  appendfsync: always
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 10}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel, down-after-milliseconds: 2500}
  s3: {role: sentinel}
timeline:
  - {at: 1272ms, power-off: m1, for: 6073ms, lose: [address, disk]}
  - {at: 21284ms, power-off: m1, for: 20651ms, lose: [address, disk]}
