# Written by SCMT; edits are overwritten.
apiVersion: v1
kind: Config
clusters:
  - name: scmt
    cluster: {server: "https://{{SCMT_MASTER_IP}}:6443", certificate-authority: "{{kube_conf}}/ca.crt"}
users:
  - name: scmt
    user: {tokenFile: "{{token_file}}"}
contexts:
  - name: scmt
    context: {cluster: scmt, user: scmt, namespace: "{{namespace}}"}
current-context: scmt
