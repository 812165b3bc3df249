name: The sentinels have the wrong password for the promoted replica
engine: redis-7.0
duration: 25s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
  auth-pass: secret-1
server:
  save: ""
  requirepass: secret-1
  masterauth: secret-1
client:
  timer-slack: 0ms
  password: secret-1
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 10}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1s, node: r1, command: CONFIG SET requirepass secret-2}
  - {at: 1.5s, node: r1, command: CLIENT KILL TYPE normal}
  - {at: 3s, crash: m1}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
