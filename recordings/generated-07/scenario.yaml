name: Generated timeline 7
engine: valkey-9.1
duration: 32s
seed: 7
network:
  latency: 98us
  loopback-latency: 98us
sentinel:
  down-after-milliseconds: 5000
  failover-timeout: 5000
  quorum: 1
  config-write: 0ms
  dead-peers: 2
server:
  appendonly: true
  repl-diskless-sync: true
nodes:
  m1: {role: master, host: h1}
  m2: {role: master, host: h4}
  r1: {role: replica, replicaof: m1, replica-priority: 0, host: h2}
  r2: {role: replica, replicaof: m2, host: h3}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
timeline:
  - {at: 1661ms, node: s1, command: SENTINEL FAILOVER m1 COORDINATED}
  - {at: 1728ms, restart: r2}
  - {at: 17406ms, restart: s2}
