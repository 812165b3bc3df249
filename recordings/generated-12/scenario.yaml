name: Generated timeline 12
engine: redis-7.0
duration: 19s
seed: 12
network:
  bandwidth: 1000gb
  latency: 132us
  loopback-latency: 132us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 5000
  config-write: 20ms
server:
  repl-diskless-sync: true
  data-size: 50mb
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 0}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  s4: {role: sentinel}
  s5: {role: sentinel}
timeline:
  - {at: 1578ms, node: m1, command: CONFIG SET replica-priority 0}
  - {at: 4506ms, node: s2, command: SENTINEL SET mymaster quorum 1}
