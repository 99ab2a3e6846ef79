apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: cluster
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: scmt/cluster
