name: The host of a cluster's master falls silent
engine: redis-7.0
duration: 16s
network:
  latency: 31us
  loopback-latency: 31us
server:
  cluster-enabled: yes
  cluster-node-timeout: 3000
  save: ""
  cluster-config-write: 47us
client:
  write-every: 100ms
  timeout: 1s
  retry-after: 100ms
nodes:
  m1: {role: master}
  m2: {role: master}
  m3: {role: master}
  r1: {role: replica, replicaof: m1}
  r2: {role: replica, replicaof: m2}
  r3: {role: replica, replicaof: m3}
  app: {role: client, master-name: m1}
timeline:
  - {at: 2s, power-off: m1}
