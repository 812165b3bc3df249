name: CONFIG is renamed, and the promotion is refused
description: >-
  Sentinel promotes in one transaction with CONFIG REWRITE, so all of it fails. It does not read the reply:
  it waits out failover-timeout, and tries again for ever.
# Cure: --set sentinel.rename-command.CONFIG=guess-me => failovers=1
duration: 60s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
server:
  rename-command: {CONFIG: guess-me}
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 0s, crash: m1}
expect: [elected_ms<5000, election_rounds>1, failovers=0]
