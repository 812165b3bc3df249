name: Every address changes
description: >-
  All nodes restart with their saved state at new addresses. Each looks for the others where they were,
  until an operator tells the sentinels where the master is.
# Cure: --set 'timeline.1={at: 20s, node: s, command: SENTINEL REMOVE mymaster}' --set 'timeline.2={at: 20s, node: s, command: SENTINEL MONITOR mymaster m1 2}' => write_outage_ms<20000
duration: 60s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
server:
  appendonly: yes
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s: {role: sentinel, count: 3, hostname: [sentinel-0, sentinel-1, sentinel-2]}
  app: {role: client}
timeline:
  - {at: 2s, restart: [m1, r1, r2, s], lose: address}
expect: [failovers=0, write_outage_ms>55000]
