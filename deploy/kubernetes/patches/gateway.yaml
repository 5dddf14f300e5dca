apiVersion: apps/v1
kind: Deployment
metadata:
  name: leyline-gateway
spec:
  template:
    spec:
      containers:
        - name: leyline
          # It needs no secret.
          envFrom:
            - configMapRef: { name: leyline }
          # Its /health/ready speaks for all the apps. A stalled relay must not close the front door.
          readinessProbe:
            httpGet: { path: /health/live, port: http }
