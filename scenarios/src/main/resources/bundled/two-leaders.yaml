name: Two leaders for one outage
description: >-
  s3 cannot hear s1 ask for votes, but learns its epoch from a hello, and stands in the next one. s2 votes for both.
  Each runs a failover, and all end on the higher config epoch.
duration: 30s
seed: 13
sentinel:
  quorum: 1
  failover-timeout: 10000
nodes:
  m1: {role: master}
  r1: {role: replica}
  r2: {role: replica}
  s1: {role: sentinel, down-after-milliseconds: 3000}
  s2: {role: sentinel, down-after-milliseconds: 6000}
  s3: {role: sentinel, down-after-milliseconds: 3700}
timeline:
  - {at: 0s, crash: m1}
  - {at: 0s, partition: [[s1], [s3]]}
expect: [election_rounds=2, failovers=2, split_vote=false]
