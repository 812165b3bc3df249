name: Generated timeline 9
engine: redis-7.0
duration: 35s
seed: 9
network:
  bandwidth: 1000gb
  latency: 133us
  loopback-latency: 133us
sentinel:
  down-after-milliseconds: 500
  failover-timeout: 5000
  config-write: 0ms
server:
  appendonly: true
  repl-backlog-size: 16kb
  data-size: 50mb
client:
  write-every: 1s
  policy: lettuce
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, host: h2}
  r2: {role: replica, host: h3}
  s1: {role: sentinel, down-after-milliseconds: 250, host: h1}
  s2: {role: sentinel, host: h2}
  s3: {role: sentinel, host: h3}
  app: {role: client}
timeline:
  - {at: 1671ms, shutdown: h1}
  - {at: 2162ms, pause: s1, for: 2631ms}
  - {at: 3937ms, shutdown: r1, for: 16375ms}
  - {at: 5438ms, pause: h2, for: 2020ms}
