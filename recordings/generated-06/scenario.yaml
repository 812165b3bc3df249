name: Generated timeline 6
engine: redis-6.2
duration: 21s
seed: 6
network:
  latency: 100us
  loopback-latency: 100us
sentinel:
  down-after-milliseconds: 500
  failover-timeout: 5000
  quorum: 5
  config-write: 20ms
server:
  repl-timeout: 15
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  r2: {role: replica, host: h3}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
  s4: {role: sentinel, host: h4}
  s5: {role: sentinel, host: h5}
timeline:
  - {at: 1898ms, node: m1, command: CLIENT PAUSE 983}
  - {at: 1990ms, node: r2, command: REPLICAOF r2}
  - {at: 6394ms, node: r2, command: REPLICAOF NO ONE}
