name: Generated timeline 3
engine: redis-7.0
duration: 36s
seed: 3
network:
  latency: 134us
  loopback-latency: 134us
sentinel:
  down-after-milliseconds: 500
  failover-timeout: 3000
server:
  save: ""
  repl-backlog-size: 16kb
  client-output-buffer-limit: replica 64kb 32kb 2
client:
  write-every: 250ms
  policy: ask-on-connect
nodes:
  m1: {role: master}
  m2: {role: master}
  r1: {role: replica, replicaof: m1}
  r2: {role: replica, replicaof: m2, replica-priority: 0}
  r3: {role: replica, replicaof: m1}
  s1: {role: sentinel}
  app: {role: client, master-name: m1}
timeline:
  - {at: 1115ms, node: s1, command: SENTINEL RESET *}
  - {at: 3441ms, node: s1, command: SENTINEL RESET *}
  - {at: 21769ms, power-off: m2}
  - {at: 21798ms, node: s1, command: SENTINEL RESET *}
