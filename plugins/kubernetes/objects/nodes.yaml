# A kubelet asks for a certificate with the join token, and for each later one with the one that it has.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "scmt:ask-to-join"}
subjects: [{kind: Group, name: "system:bootstrappers"}]
roleRef: {kind: ClusterRole, name: "system:node-bootstrapper"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "scmt:join"}
subjects: [{kind: Group, name: "system:bootstrappers"}]
roleRef: {kind: ClusterRole, name: "system:certificates.k8s.io:certificatesigningrequests:nodeclient"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "scmt:renew"}
subjects: [{kind: Group, name: "system:nodes"}]
roleRef: {kind: ClusterRole, name: "system:certificates.k8s.io:certificatesigningrequests:selfnodeclient"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "scmt:logs-and-exec"}
subjects: [{kind: User, name: "scmt:apiserver"}]
roleRef: {kind: ClusterRole, name: "system:kubelet-api-admin"}
