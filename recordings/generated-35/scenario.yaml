name: Generated timeline 35
engine: redis-7.0
duration: 16s
seed: 35
network:
  bandwidth: 1000gb
  latency: 153us
  loopback-latency: 153us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 3000
  config-write: 0ms
server:
  min-replicas-to-write: 1
  repl-timeout: 15
  repl-backlog-size: 16kb
  repl-diskless-sync: true
  data-size: 500mb
client:
  write-every: 1s
nodes:
  m1: {role: master}
  r1: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1172ms, restart: m1}
  - {at: 1265ms, restart: m1}
