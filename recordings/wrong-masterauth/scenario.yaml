name: The old master has the wrong password for the new one
engine: redis-7.0
duration: 35s
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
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
  m1: {role: master, masterauth: secret-2}
  r1: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, crash: m1}
  - {at: 8s, restart: m1}
  - {at: 24s, crash: r1}
