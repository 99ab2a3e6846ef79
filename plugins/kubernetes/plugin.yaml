description: Kubernetes, with the control plane on the master and the members as workers
conflicts: [slurm] # each would give away all of a node's cores
packages: {apt: []} # only for nodes with apt; the steps name the packages
settings:
  version: 1.34.3
  coredns-version: 1.12.1
  archive: upstream # or a folder on the master, or its URL, that holds upstream's files
  checksums: "" # SHA-256 or SHA-512 of other archives; those of the default versions are built in
  registries: docker.io registry.k8s.io ghcr.io quay.io # the master caches their images
  listen: cluster # or everywhere: who reaches Services through the master
  pod-network: 10.244.0.0/16
  service-network: 10.96.0.0/16
  user-cores: 4 # the quota of each user
  user-memory: 2048 # MiB
  user-storage: 10 # GiB
uninstall-warning: Every pod stops, and the images on the nodes are deleted.
usage: |
  Run a web server, and reach it through the master:
    sudo kubectl create deployment web --image nginx --replicas 3
    sudo kubectl expose deployment web --type LoadBalancer --port 8000 --target-port 80
    curl http://{{SCMT_MASTER_IP}}:8000
  Each SCMT user can run kubectl without sudo, in a namespace of their own.
