# What every pod has. The kustomization says which objects it goes into, whatever the kind and name here.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # Or a Service named like a variable of ours would set it.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: leyline
          envFrom:
            - configMapRef: { name: leyline }
            - secretRef: { name: leyline }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
