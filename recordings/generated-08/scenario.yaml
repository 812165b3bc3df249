name: Generated timeline 8
engine: redis-7.0
duration: 53s
seed: 8
network:
  latency: 122us
  loopback-latency: 122us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 12000
server:
  repl-backlog-size: 16kb
nodes:
  m1: {role: master}
  r1: {role: replica, replica-priority: 0}
  r2: {role: replica, replica-priority: 0}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel, down-after-milliseconds: 2500}
timeline:
  - {at: 1270ms, partition: [[m1], [others]], for: 19200ms}
  - {at: 4932ms, partition: [[m1], [s2]], for: 33632ms}
  - {at: 6644ms, partition: [[s1], [r2]], for: 8120ms}
