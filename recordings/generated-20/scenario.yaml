name: Generated timeline 20
engine: redis-8.8
duration: 16s
seed: 20
network:
  latency: 110us
  loopback-latency: 110us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 2000
server:
  min-replicas-to-write: 1
client:
  write-every: 250ms
  policy: ask-on-connect
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel, down-after-milliseconds: 500}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1385ms, node: s3, command: SENTINEL FAILOVER mymaster}
