name: Generated timeline 22
engine: redis-7.0
duration: 22s
seed: 22
network:
  latency: 127us
  loopback-latency: 127us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 3000
  quorum: 1
  config-write: {lognormal: {median: 10ms, p99: 200ms}}
server:
  save: ""
  repl-timeout: 15
client:
  write-every: 250ms
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, replica-priority: 0, host: h2}
  r2: {role: replica, replicaof: r1, host: h3}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
  app: {role: client}
timeline:
  - {at: 1060ms, power-off: h1, for: 5694ms}
  - {at: 1074ms, power-off: s1}
  - {at: 1082ms, partition: [[s1, app], [others]], for: 6317ms}
