name: Dead sentinels still count
description: >-
  Three sentinels were replaced by three with new ids and addresses. Each still knows six,
  so it needs four votes, and three can never elect a leader.
# Cure: --set 'timeline.1={at: 0s, node: [s1, s2, s3], command: SENTINEL RESET *}' => failovers=1
# Cure: --set sentinel.dead-peers=2 => failovers=1
duration: 70s
measure-from: 15s
sentinel:
  quorum: 2
  down-after-milliseconds: 3000
  failover-timeout: 10000
  dead-peers: 3
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel}
  s2: {role: sentinel}
  s3: {role: sentinel}
timeline:
  - {at: 15s, crash: m1}
expect: [odown_ms<5000, election_rounds>1, failovers=0]
