name: A master of a Redis Cluster dies while it hands slots over
description: >-
  Its key has gone to the new master, and ASK sends the client there. Its replica knows nothing
  of the move, so once elected it starts the key afresh. What the client writes there is left behind
  when the operator completes the move.
# Cure: --set timeline.4.at=3500ms => failovers=1 writes_lost=0
engine: redis-7.0
duration: 20s
measure-from: 4s
server:
  cluster-enabled: yes
  cluster-node-timeout: 3000
  save: ""
nodes:
  m: {role: master, count: 3}
  r: {role: replica, count: 3, replicaof: m}
  app: {role: client, key: orders}
timeline:
  - {at: 1s, node: m2, command: CLUSTER SETSLOT 100-109 IMPORTING m1}
  - {at: 2s, node: m1, command: CLUSTER SETSLOT 100-109 MIGRATING m2}
  - {at: 3s, node: m1, command: MIGRATE m2 orders 0 1000}
  - {at: 4s, crash: m1}
  - {at: 15s, node: [m2, m1], command: CLUSTER SETSLOT 100-109 NODE m2}
expect: [failovers=1, writes_lost>0]
