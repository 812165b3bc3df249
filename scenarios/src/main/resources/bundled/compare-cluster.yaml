name: Redis Cluster on three hosts, to compare with compare-sentinel
description: >-
  The same hosts, client, time-out and fault as compare-sentinel. The old master stops taking
  writes when it misses the other masters, so fewer are lost, but the client waits for the network.
engine: redis-7.0
duration: 45s
server:
  cluster-enabled: yes
  cluster-node-timeout: 3000
  save: ""
nodes:
  m: {role: master, count: 3, host: [a, b, c]}
  r: {role: replica, count: 3, host: [b, c, a], replicaof: m}
  app: {role: client, host: a}
timeline:
  - {at: 2s, partition: [[a], [b, c]], for: 15s}
expect: [failovers=1, writes_lost<55, write_outage_ms>9000]
