name: Generated timeline 28
engine: redis-7.0
duration: 30s
seed: 28
network:
  latency: 156us
  loopback-latency: 156us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 3000
  parallel-syncs: 2
server:
  repl-backlog-size: 16kb
  repl-diskless-sync: false
client:
  write-every: 250ms
  wait-replicas: 1
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel, down-after-milliseconds: 500}
  s2: {role: sentinel}
  s3: {role: sentinel}
  s4: {role: sentinel}
  s5: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1630ms, partition: [[m1, app], [others]], for: 1621ms}
  - {at: 1641ms, partition: [[m1], [others]], for: 4984ms}
  - {at: 2433ms, partition: [[s3], [s2]], for: 12858ms}
