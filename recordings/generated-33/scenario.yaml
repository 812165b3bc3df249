name: Generated timeline 33
engine: redis-7.0
duration: 20s
seed: 33
network:
  latency: 148us
  loopback-latency: 148us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 3000
  config-write: {lognormal: {median: 10ms, p99: 200ms}}
  parallel-syncs: 2
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica, replica-priority: 0}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 1102ms, crash: m1, for: 4737ms}
  - {at: 1131ms, node: s3, command: SENTINEL RESET *}
