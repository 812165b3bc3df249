name: The master returns at a new address
description: >-
  Its replacement boots as a master where no sentinel looks, and is never demoted. The application, which finds it
  by its name, writes to a second master for good.
# Cure: --set timeline.0.lose=disk => demoted_ms<25000
duration: 60s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
server:
  save: ""
nodes:
  m1: {role: master, hostname: redis-0.redis}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
  app: {role: client, use-sentinels: no}
timeline:
  - {at: 2s, crash: m1, for: 10s, lose: [disk, address]}
expect: [failovers=1, demoted_ms=never, writes_lost>400]
