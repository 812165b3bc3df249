name: Every host loses power, and they come back one by one
engine: redis-7.0
duration: 30s
network:
  latency: 179us
  loopback-latency: 179us
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master, host: a}
  r1: {role: replica, host: b}
  r2: {role: replica, host: c}
  s1: {role: sentinel, host: a}
  s2: {role: sentinel, host: b}
  s3: {role: sentinel, host: c}
  app: {role: client}
timeline:
  - {at: 2s, power-off: [a, b, c]}
  - {at: 5s, restart: b}
  - {at: 7s, restart: c}
  - {at: 16s, restart: a}
