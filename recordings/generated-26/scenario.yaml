name: Generated timeline 26
engine: valkey-9.1
duration: 32s
seed: 26
network:
  bandwidth: 1000gb
  latency: 92us
  loopback-latency: 92us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 5000
  quorum: 1
server:
  appendonly: true
  min-replicas-to-write: 1
  data-size: 500mb
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  r3: {role: replica, replicaof: r1}
  s1: {role: sentinel}
timeline:
  - {at: 1216ms, crash: m1, for: 15955ms}
  - {at: 5500ms, crash: r2}
