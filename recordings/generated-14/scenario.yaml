name: Generated timeline 14
engine: valkey-9.1
duration: 17s
seed: 14
network:
  latency: 198us
  loopback-latency: 198us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 12000
  config-write: {lognormal: {median: 10ms, p99: 200ms}}
server:
  repl-diskless-sync: true
client:
  write-every: 250ms
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  r2: {role: replica, replica-priority: 0, host: h3}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
  app: {role: client}
timeline:
  - {at: 1254ms, node: s2, command: SENTINEL FAILOVER mymaster COORDINATED}
  - {at: 2683ms, restart: s3}
