name: Jepsen's partition
description: >-
  Of five hosts, the master's and one replica's are cut off, with clients on both sides. All that the old master
  acknowledges from then on is lost. It still has one replica, so min-replicas-to-write 1 does not help.
# Cure: --set server.min-replicas-to-write=2 => failovers=1 writes_lost<80
duration: 70s
sentinel:
  quorum: 3
  down-after-milliseconds: 3000
  failover-timeout: 10000
server:
  min-replicas-to-write: 1
  min-replicas-max-lag: 2
nodes:
  m1: {role: master, host: n1}
  r: {role: replica, count: 4, host: [n2, n3, n4, n5]}
  s: {role: sentinel, count: 5, host: [n1, n2, n3, n4, n5]}
  app: {role: client, count: 5, host: [n1, n2, n3, n4, n5]}
timeline:
  - {at: 5s, partition: [[n1, n2], [n3, n4, n5]], for: 30s}
expect: [failovers=1, writes_lost>600]
