name: Generated timeline 37
engine: redis-6.2
duration: 26s
seed: 37
network:
  latency: 144us
  loopback-latency: 144us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 12000
  config-write: 100ms
server:
  repl-backlog-size: 16kb
client:
  write-every: 250ms
  writes-per-request: 100
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  r2: {role: replica, host: h3}
  r3: {role: replica, host: h4}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
  app: {role: client}
timeline:
  - {at: 1366ms, partition: [[h1, app], [others]], for: 10299ms}
  - {at: 10206ms, node: s1, command: SENTINEL FAILOVER mymaster}
