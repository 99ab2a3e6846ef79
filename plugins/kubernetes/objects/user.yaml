---
apiVersion: v1
kind: Namespace
metadata:
  name: "{{namespace}}"
  labels: {scmt/user: "true", pod-security.kubernetes.io/enforce: restricted}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: scmt, namespace: "{{namespace}}"}
spec:
  hard:
    pods: "{{pods}}"
    limits.cpu: "{{SCMT_SETTING_USER_CORES}}"
    limits.memory: "{{SCMT_SETTING_USER_MEMORY}}Mi"
    requests.storage: "{{SCMT_SETTING_USER_STORAGE}}Gi"
    persistentvolumeclaims: "20"
    services: "20"
    services.nodeports: "5"
    # A load balancer could take any free port of the master.
    services.loadbalancers: "0"
    configmaps: "50"
    secrets: "50"
---
apiVersion: v1
kind: LimitRange
metadata: {name: scmt, namespace: "{{namespace}}"}
spec:
  limits:
    - type: Container
      default: {cpu: 500m, memory: 256Mi}
      defaultRequest: {cpu: 100m, memory: 64Mi}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: "{{namespace}}", namespace: scmt-users}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: scmt, namespace: "{{namespace}}"}
subjects: [{kind: ServiceAccount, name: "{{namespace}}", namespace: scmt-users}]
roleRef: {kind: ClusterRole, name: edit}
