name: Generated timeline 5
engine: redis-7.0
duration: 47s
seed: 5
network:
  latency: 152us
  loopback-latency: 152us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 5000
server:
  save: ""
  repl-timeout: 15
client:
  write-every: 250ms
  writes-per-request: 100
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica, replica-priority: 10}
  s1: {role: sentinel, down-after-milliseconds: 1000}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1329ms, node: s2, command: SENTINEL FAILOVER mymaster}
  - {at: 28181ms, crash: r2, for: 3976ms}
  - {at: 28219ms, node: s3, command: SENTINEL FAILOVER mymaster}
