description: One port of the master, balanced over a service that runs on every member
settings:
  port: 8080
  node-port: same
  listen: cluster
  check-path: ''
usage: |
  Run your service on the members, and connect to {{SCMT_MASTER_IP}}:{{SCMT_SETTING_PORT}}.
