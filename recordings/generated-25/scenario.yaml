name: Generated timeline 25
engine: redis-7.0
duration: 37s
seed: 25
start: cold
network:
  bandwidth: 1000gb
  latency: 151us
  loopback-latency: 151us
sentinel:
  down-after-milliseconds: 1000
  failover-timeout: 3000
  quorum: 1
server:
  save: ""
  repl-diskless-sync: false
  data-size: 50mb
  client-output-buffer-limit: replica 64kb 32kb 2
client:
  write-every: 250ms
  policy: ask-on-connect
nodes:
  m1: {role: master, host: h1}
  r1: {role: replica, replica-priority: 0, host: h2}
  r2: {role: replica, replica-priority: 10, host: h3}
  r3: {role: replica, replica-priority: 10, host: h4}
  s1: {role: sentinel, host: h1}
  s2: {role: sentinel, host: h2}
  app: {role: client}
timeline:
  - {at: 16202ms, restart: s1}
  - {at: 22478ms, restart: s1}
