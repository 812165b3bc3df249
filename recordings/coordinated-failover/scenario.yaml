name: Valkey's coordinated failover
engine: valkey-9.1
duration: 20s
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, node: s1, command: SENTINEL FAILOVER mymaster COORDINATED}
client:
  timer-slack: 0ms
