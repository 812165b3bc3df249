name: Two of a cluster's five masters fall silent together, and one replica moves
engine: redis-7.0
duration: 30s
network:
  latency: 89us
  loopback-latency: 89us
server:
  cluster-enabled: yes
  cluster-node-timeout: 2000
  save: ""
  cluster-config-write: 63us
nodes:
  m: {role: master, count: 5}
  r: {role: replica, count: 6, replicaof: m}
  app: {role: client, count: 2}
timeline:
  - {at: 2s, power-off: [m1, m2]}
