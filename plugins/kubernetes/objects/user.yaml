---
apiVersion: v1
kind: Namespace
metadata:
  name: "{{namespace}}"
  labels: {scmt/user: "true", scmt/uid: "{{uid}}", pod-security.kubernetes.io/enforce: restricted}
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
    limits.ephemeral-storage: 8Gi
    # The role 'edit' can make these too, and each takes room in etcd.
    count/serviceaccounts: "10"
    count/replicationcontrollers: "10"
    count/endpoints: "30"
    count/deployments.apps: "20"
    count/replicasets.apps: "100"
    count/statefulsets.apps: "10"
    count/daemonsets.apps: "5"
    count/jobs.batch: "50"
    count/cronjobs.batch: "10"
    count/horizontalpodautoscalers.autoscaling: "10"
    count/poddisruptionbudgets.policy: "10"
    count/ingresses.networking.k8s.io: "10"
    count/networkpolicies.networking.k8s.io: "10"
    count/leases.coordination.k8s.io: "10"
    count/resourceclaims.resource.k8s.io: "5"
    count/resourceclaimtemplates.resource.k8s.io: "5"
---
apiVersion: v1
kind: LimitRange
metadata: {name: scmt, namespace: "{{namespace}}"}
spec:
  limits:
    - type: Container
      default: {cpu: 500m, memory: 256Mi, ephemeral-storage: 512Mi}
      defaultRequest: {cpu: 100m, memory: 64Mi, ephemeral-storage: 16Mi}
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
