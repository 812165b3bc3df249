name: Two sentinels restart without their disks, and then the master dies
engine: redis-7.0
duration: 25s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  config-write: 10ms
server:
  save: ""
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 1s, restart: [s1, s2], lose: [disk]}
  - {at: 6s, crash: m1}
network:
  latency: 0.1ms
  loopback-latency: 0.1ms
