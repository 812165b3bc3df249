name: Generated timeline 1
engine: redis-7.0
duration: 39s
seed: 1
network:
  latency: 94us
  loopback-latency: 94us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 5000
  quorum: 4
  config-write: 20ms
server:
  repl-backlog-size: 16kb
  repl-diskless-sync: false
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  s4: {role: sentinel}
  s5: {role: sentinel}
timeline:
  - {at: 1796ms, power-off: m1, for: 3497ms}
  - {at: 19382ms, power-off: s1, for: 4831ms}
