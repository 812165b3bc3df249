name: A client is cut off from a Redis Cluster together with its master
description: >-
  The master goes on acknowledging writes until it misses the other masters, a little over
  cluster-node-timeout later. Those writes are lost, however long the partition lasts.
# Cure: --set client.wait-replicas=1 => failovers=1 writes_lost=0
engine: redis-7.0
duration: 25s
network:
  latency: 0.1ms
server:
  cluster-enabled: yes
  cluster-node-timeout: 3000
  save: ""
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
  - {at: 2s, partition: [[m1, app], [m2, m3, r1, r2, r3]]}
  - {at: 14s, heal: all}
expect: [failovers=1, writes_lost>25, writes_lost<55]
