---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: "{{namespace}}.{{number}}"
  namespace: scmt-users
  annotations: {kubernetes.io/service-account.name: "{{namespace}}"}
