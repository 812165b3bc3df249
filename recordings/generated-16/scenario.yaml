name: Generated timeline 16
engine: redis-7.0
duration: 16s
seed: 16
network:
  latency: 148us
  loopback-latency: 148us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 5000
  quorum: 1
server:
  client-output-buffer-limit: replica 64kb 32kb 2
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  r3: {role: replica, replica-priority: 0}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 1962ms, node: s3, command: SENTINEL FAILOVER mymaster}
