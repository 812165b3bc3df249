name: Generated timeline 29
engine: redis-7.0
duration: 28s
seed: 29
network:
  bandwidth: 1000gb
  latency: 158us
  loopback-latency: 158us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 12000
  config-write: 100ms
server:
  repl-backlog-size: 16kb
  data-size: 50mb
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
timeline:
  - {at: 1163ms, power-off: m1, for: 12297ms}
