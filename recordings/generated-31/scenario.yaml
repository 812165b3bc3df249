name: Generated timeline 31
engine: redis-7.0
duration: 27s
seed: 31
network:
  latency: 136us
  loopback-latency: 136us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 12000
  quorum: 1
  config-write: {lognormal: {median: 10ms, p99: 200ms}}
server:
  repl-backlog-size: 16kb
client:
  write-every: 250ms
  writes-per-request: 100
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, down-after-milliseconds: 1000, host: h3}
  s4: {role: sentinel, host: h4}
  s5: {role: sentinel, host: h5}
  app: {role: client}
timeline:
  - {at: 1164ms, restart: h1}
  - {at: 4777ms, node: s4, command: SENTINEL FAILOVER mymaster}
  - {at: 9250ms, node: h5, command: SENTINEL FAILOVER mymaster}
  - {at: 12613ms, node: h5, command: SENTINEL FAILOVER mymaster}
