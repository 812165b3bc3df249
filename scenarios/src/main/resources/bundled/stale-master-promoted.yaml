name: The old master comes back and is promoted
description: >-
  Both servers fail in turn. The first returns, is still listed as a replica, and is promoted:
  all that the second acknowledged is lost.
# Cure: --set timeline.2.at=10s --set timeline.1.at=35s => failovers=2 writes_lost=0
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
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client}
timeline:
  - {at: 2s, crash: m1}
  - {at: 17s, crash: r1}
  - {at: 25s, restart: m1}
expect: [failovers=2, final_master=m1, writes_lost>80]
