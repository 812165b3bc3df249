name: Sentinel on three hosts, to compare with compare-cluster
description: >-
  The same hosts, client, time-out and fault as compare-cluster: the master's host is cut off
  for 15 seconds, with the client on it. The old master takes writes all that time, and beyond.
engine: redis-7.0
duration: 45s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
server:
  save: ""
nodes:
  m1: {role: master, host: a}
  r: {role: replica, count: 2, host: [b, c]}
  s: {role: sentinel, count: 3, host: [a, b, c]}
  app: {role: client, host: a}
timeline:
  - {at: 2s, partition: [[a], [b, c]], for: 15s}
expect: [failovers=1, writes_lost>200, write_outage_ms<1000]
