# CoreDNS runs on the master. Pods reach it at a Service's address.
apiVersion: v1
kind: Service
metadata: {name: kube-dns, namespace: kube-system}
spec:
  clusterIP: "{{dns_address}}"
  ports: [{name: udp, protocol: UDP, port: 53}, {name: tcp, protocol: TCP, port: 53}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: kube-dns, namespace: kube-system, labels: {kubernetes.io/service-name: kube-dns}}
addressType: IPv4
endpoints: [{addresses: ["{{SCMT_MASTER_IP}}"]}]
ports:
  - name: udp
    protocol: UDP
    port: {{dns_port}}
  - name: tcp
    protocol: TCP
    port: {{dns_port}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "scmt:dns"}
rules:
  - {apiGroups: [""], resources: [endpoints, services, pods, namespaces], verbs: [list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "scmt:dns"}
subjects: [{kind: User, name: "scmt:dns"}]
roleRef: {kind: ClusterRole, name: "scmt:dns"}
