# Point an Ingress or a load balancer that speaks TLS at this Service, with buffering off.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: leyline-gateway
  labels: { leyline/step: read }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: gateway }
    spec:
      containers:
        - name: leyline
          image: leyline
          command: [node, dist/apps/gateway/main.js]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: leyline-gateway
  labels: { leyline/step: read }
spec:
  selector: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: gateway }
  ports: [{ name: http, port: 80, targetPort: http }]
