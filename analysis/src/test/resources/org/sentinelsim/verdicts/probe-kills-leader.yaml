duration: 342s
seed: 1055
kubernetes:
  chart: bitnami
  replicas: 3
nodes:
  app: {role: client}
timeline:
  - {at: 1912ms, pause: node-1, for: 60084ms}
