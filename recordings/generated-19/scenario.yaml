name: Generated timeline 19
engine: redis-7.0
duration: 16s
seed: 19
network:
  latency: 122us
  loopback-latency: 122us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 2000
  parallel-syncs: 2
server:
  save: ""
  repl-timeout: 15
  repl-backlog-size: 16kb
client:
  write-every: 1s
  policy: default
nodes:
  m1: {role: master}
  r1: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1464ms, node: s3, command: SENTINEL FAILOVER mymaster}
