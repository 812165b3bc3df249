name: A client is cut off together with the master, on Valkey 9.1
engine: valkey-9.1
duration: 35s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master, host: a}
  r1: {role: replica, host: b}
  r2: {role: replica, host: c}
  s1: {role: sentinel, host: a}
  s2: {role: sentinel, host: b}
  s3: {role: sentinel, host: c}
  app: {role: client, host: a}
timeline:
  - {at: 2s, partition: [[a], [b, c]]}
  - {at: 10s, heal: all}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
client:
  timer-slack: 0ms
