name: Generated timeline 17
engine: valkey-9.1
duration: 36s
seed: 17
network:
  latency: 181us
  loopback-latency: 181us
sentinel:
  down-after-milliseconds: 2000
  failover-timeout: 2000
  parallel-syncs: 2
server:
  client-output-buffer-limit: replica 64kb 32kb 2
client:
  write-every: 250ms
  policy: ask-on-connect
nodes:
  m1: {role: master}
  r1: {role: replica}
  s1: {role: sentinel, down-after-milliseconds: 1000}
  app: {role: client}
timeline:
  - {at: 1210ms, crash: m1}
  - {at: 7490ms, crash: m1, for: 1290ms}
  - {at: 19787ms, crash: r1, for: 1692ms}
