name: Generated timeline 15
engine: redis-7.0
duration: 42s
seed: 15
network:
  latency: 163us
  loopback-latency: 163us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 3000
server:
  save: 5 1
  appendonly: true
  repl-diskless-sync: true
client:
  write-every: 250ms
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 10}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 1252ms, node: s1, command: SENTINEL RESET *}
  - {at: 19422ms, node: s3, command: SENTINEL RESET *}
  - {at: 27282ms, node: m1, command: REPLICAOF NO ONE}
