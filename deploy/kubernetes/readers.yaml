apiVersion: apps/v1
kind: Deployment
metadata:
  name: leyline-query
  labels: { leyline/step: read }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: query }
  template:
    metadata:
      labels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: query }
    spec:
      containers:
        - name: leyline
          image: leyline
          command: [node, dist/apps/query/main.js]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: leyline-query
  labels: { leyline/step: read }
spec:
  selector: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: query }
  ports: [{ name: http, port: 3000, targetPort: http }]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: leyline-chronicle
  labels: { leyline/step: read }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: chronicle }
  template:
    metadata:
      labels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: chronicle }
    spec:
      containers:
        - name: leyline
          image: leyline
          command: [node, dist/apps/chronicle/main.js]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: leyline-chronicle
  labels: { leyline/step: read }
spec:
  selector: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: chronicle }
  ports: [{ name: http, port: 3000, targetPort: http }]
