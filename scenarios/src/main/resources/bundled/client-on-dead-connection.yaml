name: A client waits on a dead connection
description: >-
  The master's host goes silent, and a time-out does not make the client close its connection.
  After a kill it would recover; now it waits for TCP to give up, a quarter of an hour later.
# Cure: --set client.keep-on-timeout=no => write_outage_ms<8000
duration: 90s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
client:
  policy: keep-connection
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, power-off: m1}
expect: [failovers=1, failover_ms<6000, write_outage_ms>85000]
