name: The new master dies too, on Valkey 9.1
engine: valkey-9.1
duration: 30s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 10}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, crash: m1}
  - {at: 8s, crash: r1}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
client:
  timer-slack: 0ms
