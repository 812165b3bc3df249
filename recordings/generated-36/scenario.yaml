name: Generated timeline 36
engine: redis-7.0
duration: 48s
seed: 36
network:
  bandwidth: 1000gb
  latency: 133us
  loopback-latency: 133us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 3000
  config-write: {lognormal: {median: 10ms, p99: 200ms}}
server:
  save: ""
  appendonly: true
  data-size: 50mb
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, replica-priority: 0, host: h2}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
timeline:
  - {at: 1325ms, node: m1, command: REPLICAOF NO ONE}
  - {at: 16542ms, shutdown: m1, for: 16523ms}
