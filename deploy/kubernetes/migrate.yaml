apiVersion: batch/v1
kind: Job
metadata:
  name: leyline-migrate
  labels: { leyline/step: migrate }
spec:
  backoffLimit: 3
  template:
    metadata:
      labels: { app.kubernetes.io/name: leyline, app.kubernetes.io/component: migrate }
    spec:
      restartPolicy: Never
      containers:
        - name: leyline
          image: leyline
          command: [node, dist/apps/migrate/main.js]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
