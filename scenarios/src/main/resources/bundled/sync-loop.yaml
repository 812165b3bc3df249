name: A full sync that restarts for ever
description: >-
  More is written while the replica gets and loads the snapshot than its output buffer may hold, so it is dropped and starts over.
  When the master dies, it has never caught up.
# Cure: --set 'server.client-output-buffer-limit=replica 4gb 0 0' => failovers=1 writes_lost<10000
duration: 300s
measure-from: 240s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
server:
  save: ""
  data-size: 4gb
client:
  writes-per-request: 2000
  write-size: 500
nodes:
  m1: {role: master}
  r1: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 0s, restart: r1, lose: disk}
  - {at: 240s, crash: m1}
expect: [writes_lost>1000000]
