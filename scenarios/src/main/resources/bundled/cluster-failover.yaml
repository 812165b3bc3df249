name: A master of a Redis Cluster is killed
description: >-
  The other masters agree that it has failed, and elect its replica. From FAIL until that election
  the whole cluster refuses writes, also for the clients of the two healthy shards.
# Cure: --set server.cluster-node-timeout=1000 => failovers=1 failover_ms<3500
engine: redis-7.0
duration: 20s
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
  m1: {role: master, slots: 0-5460}
  m2: {role: master, slots: 5461-10922}
  m3: {role: master, slots: 10923-16383}
  r1: {role: replica, replicaof: m1}
  r2: {role: replica, replicaof: m2}
  r3: {role: replica, replicaof: m3}
  app: {role: client, count: 3}
timeline:
  - {at: 2s, crash: m1}
expect: [failovers=1, final_master=r1, failover_ms<6500, writes_lost=0]
