# Written by SCMT; edits are overwritten.
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: "{{kube_conf}}/proxy.kubeconfig"}
hostnameOverride: "{{SCMT_NODE_NAME}}"
clusterCIDR: "{{SCMT_SETTING_POD_NETWORK}}"
healthzBindAddress: "{{SCMT_NODE_IP}}:10256"
nodePortAddresses: ["{{SCMT_NETWORK}}"]
# The mode nftables needs Linux 5.13, which many boards lack.
mode: iptables
iptables: {localhostNodePorts: false}
# The kernel's own limits suit the board's memory.
conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
