name: One sentinel starts with the wrong password
engine: redis-7.0
duration: 30s
start: cold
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
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel, auth-pass: secret-2}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 15s, crash: m1}
