name: A manual failover under load ends in full syncs
description: >-
  The old master goes on writing, so its other replica gets past the point of promotion and needs all 12 GB again.
  Until it has them, the new master refuses writes with NOREPLICAS.
# Cure: --set engine=valkey-9.1 --set 'timeline.0.command=SENTINEL FAILOVER mymaster COORDINATED' => writes_lost=0 write_outage_ms<5000
duration: 180s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
server:
  data-size: 12gb
  min-replicas-to-write: 1
client:
  policy: subscribe
  writes-per-request: 100
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, node: s1, command: SENTINEL FAILOVER mymaster}
expect: [failovers=1, write_outage_ms>90000]
