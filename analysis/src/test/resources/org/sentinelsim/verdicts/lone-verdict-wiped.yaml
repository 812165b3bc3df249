duration: 430s
seed: 1070
kubernetes:
  chart: bitnami
  replicas: 3
nodes:
  app: {role: client}
timeline:
  - {at: 1996ms, cut: node-3, to: node-1, for: 90301ms}
  - {at: 2083ms, when: +sdown master, shutdown: event-node, for: 299523ms}
