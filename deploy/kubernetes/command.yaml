# Each pod has a name of its own, so that the gateway can send a world's commands to the same one.
# With more replicas, list them in LEYLINE_COMMAND_URLS too.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: leyline-command
spec:
  replicas: 2
  serviceName: leyline-command
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: command }
  template:
    metadata:
      labels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: command }
    spec:
      containers:
        - name: leyline
          image: leyline
          command: [node, dist/apps/command/main.js]
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: leyline-command
spec:
  clusterIP: None
  # The gateway asks for readiness itself, and passes on the reason when there is none.
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: command }
  ports: [{ name: http, port: 3000, targetPort: http }]
