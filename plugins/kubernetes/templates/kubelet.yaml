# Written by SCMT; edits are overwritten.
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: "{{SCMT_NODE_IP}}"
# The API server does not check a kubelet's certificate. No user can take a port below 1024.
port: 640
# A pod gets a private image that is on the node only if it could pull that itself.
featureGates: {KubeletEnsureSecretPulledImages: true}
authentication:
  x509: {clientCAFile: "{{kube_conf}}/ca.crt"}
rotateCertificates: true
containerRuntimeEndpoint: "unix://{{kube_run}}/containerd.sock"
volumePluginDir: "{{kube_data}}/kubelet/volume-plugins"
cgroupDriver: systemd
clusterDomain: cluster.local
clusterDNS: ["{{dns_address}}"]
resolvConf: "{{kube_conf}}/resolv.conf"
# The master takes it away when the node becomes a member.
registerWithTaints: [{key: scmt/not-a-member, effect: NoSchedule}]
# It then reports every five seconds.
nodeLeaseDurationSeconds: 20
# Most boards come with swap. Pods get none of it.
failSwapOn: false
systemReserved: {memory: 250Mi}
podPidsLimit: 2048
