# PostgreSQL and Kafka are yours to bring. docs/operations.md has the steps.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

images:
  - { name: leyline, newName: registry.example/leyline, newTag: 0.2.0 }

configMapGenerator:
  - name: leyline
    options:
      labels: { leyline/step: migrate }
    literals:
      - KAFKA_BROKERS=kafka:9092
      - LEYLINE_TRUSTED_PROXIES=uniquelocal
      - LEYLINE_COMMAND_URLS=http://leyline-command-0.leyline-command:3000,http://leyline-command-1.leyline-command:3000
      - LEYLINE_QUERY_URLS=http://leyline-query:3000
      - LEYLINE_CHRONICLE_URLS=http://leyline-chronicle:3000
      - LEYLINE_WORKER_URLS=http://leyline-relay:3000,http://leyline-projector:3000,http://leyline-timekeeper:3000

resources: [migrate.yaml, command.yaml, readers.yaml, workers.yaml, gateway.yaml]

patches:
  - { path: patches/pod.yaml, target: { kind: Deployment|StatefulSet|Job } }
  - { path: patches/probes.yaml, target: { kind: Deployment|StatefulSet } }
  - { path: patches/gateway.yaml }
