name: A partition ends before anyone reacts, and TCP takes its time
engine: redis-7.0
duration: 15s
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
sentinel:
  quorum: 2
  down-after-milliseconds: 5000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
client:
  timer-slack: 0ms
  timeout: 20s
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, partition: [[m1], [app, r1, r2, s1, s2, s3]]}
  - {at: 5.5s, heal: all}
