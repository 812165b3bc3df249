name: Slots move to another master, which is then killed
engine: redis-7.0
duration: 18s
network:
  latency: 133us
  loopback-latency: 133us
server:
  cluster-enabled: yes
  cluster-node-timeout: 3000
  save: ""
  cluster-config-write: 82us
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
  app: {role: client, key: orders}
timeline:
  - {at: 1s, node: m2, command: CLUSTER SETSLOT 100-109 IMPORTING m1}
  - {at: 1500ms, node: m1, command: CLUSTER SETSLOT 100-109 MIGRATING m2}
  - {at: 2s, node: m1, command: MIGRATE m2 orders 0 1000}
  - {at: 4s, node: m2, command: CLUSTER SETSLOT 100-109 NODE m2}
  - {at: 4200ms, node: m1, command: CLUSTER SETSLOT 100-109 NODE m2}
  - {at: 7s, crash: m2}
