# An app that is unready waits for its database or broker. A restart would not help, so liveness asks less.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: leyline
          ports: [{ name: http, containerPort: 3000 }]
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests go on arriving until every node has heard that the pod is leaving.
            preStop:
              exec: { command: [sleep, '5'] }
