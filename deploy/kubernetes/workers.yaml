# One of each is enough, as what they miss they catch up on. More are safe.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: leyline-relay
  labels: { leyline/step: follow }
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: relay }
  template:
    metadata:
      labels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: relay }
    spec:
      containers:
        - name: leyline
          image: leyline
          command: [node, dist/apps/relay/main.js]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: leyline-relay
  labels: { leyline/step: follow }
spec:
  # The gateway asks for readiness itself, and passes on the reason when there is none.
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: relay }
  ports: [{ name: http, port: 3000, targetPort: http }]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: leyline-projector
  labels: { leyline/step: follow }
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: projector }
  template:
    metadata:
      labels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: projector }
    spec:
      containers:
        - name: leyline
          image: leyline
          command: [node, dist/apps/projector/main.js]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: leyline-projector
  labels: { leyline/step: follow }
spec:
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: projector }
  ports: [{ name: http, port: 3000, targetPort: http }]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: leyline-timekeeper
  labels: { leyline/step: follow }
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: timekeeper }
  template:
    metadata:
      labels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: timekeeper }
    spec:
      containers:
        - name: leyline
          image: leyline
          command: [node, dist/apps/timekeeper/main.js]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: leyline-timekeeper
  labels: { leyline/step: follow }
spec:
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: timekeeper }
  ports: [{ name: http, port: 3000, targetPort: http }]
