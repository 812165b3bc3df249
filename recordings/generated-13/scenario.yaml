name: Generated timeline 13
engine: redis-7.0
duration: 27s
seed: 13
network:
  latency: 104us
  loopback-latency: 104us
sentinel:
  down-after-milliseconds: 500
  failover-timeout: 2000
server:
  save: 5 1
client:
  write-every: 250ms
  policy: ask-on-connect
  wait-replicas: 1
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1633ms, partition: [[m1], [s2]], for: 9463ms}
  - {at: 1768ms, node: s1, command: SENTINEL FAILOVER mymaster}
  - {at: 6602ms, restart: s1}
  - {at: 8635ms, partition: [[r2], [m1]], for: 3520ms}
