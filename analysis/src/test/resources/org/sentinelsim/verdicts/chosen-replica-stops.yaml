duration: 192s
seed: 97
kubernetes:
  chart: bitnami
  replicas: 3
  first-master: 2
nodes:
  app: {role: client}
timeline:
  - {at: 1537ms, shutdown: redis-2-server, for: 123708ms}
  - {at: 1537ms, when: master-mode, shutdown: event-node, for: 61259ms, after: 730ms}
