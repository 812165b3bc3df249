name: Generated timeline 21
engine: valkey-9.1
duration: 51s
seed: 21
network:
  bandwidth: 1000gb
  latency: 114us
  loopback-latency: 114us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 12000
  config-write: 0ms
  parallel-syncs: 2
server:
  appendonly: true
  repl-timeout: 15
  repl-diskless-sync: false
  data-size: 500mb
  appendfsync: always
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
timeline:
  - {at: 1572ms, power-off: h2, for: 34490ms, lose: [address]}
  - {at: 19937ms, crash: h2, for: 5221ms, lose: disk}
