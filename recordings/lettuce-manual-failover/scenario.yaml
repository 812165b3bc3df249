name: Lettuce, when an operator orders a failover
engine: redis-7.0
duration: 20s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
client:
  timer-slack: 0ms
  policy: lettuce
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, node: s1, command: SENTINEL FAILOVER mymaster}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
