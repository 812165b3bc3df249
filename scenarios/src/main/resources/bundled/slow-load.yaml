name: Loading counts as alive
description: >-
  The master restarts at once and loads its data for a minute. LOADING is a good answer to PING,
  so nobody fails over, and the outage lasts the whole load.
# Cure: --set sentinel.master-reboot-down-after-period=2000 => failovers=1 write_outage_ms<15000
duration: 80s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
server:
  appendonly: yes
  data-size: 6gb
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, restart: m1}
expect: [failovers=0, write_outage_ms>60000]
