# yaml-language-server: $schema=schema.json
# A few boards at home. It names no board, so it fits any cluster: sudo scmt apply home-lab.yaml

groups:
  pi5: model=*Pi 5*
  big: memory_total>3G

plugins:
  munin: {}

packages:
  - names: [tmux, jq, cron]
  - {names: [make, gcc], on: "@big"}

files:
  - path: /etc/motd
    template: |
      This is {{SCMT_NODE_NAME}} of {{SCMT_CLUSTER_NAME}}, with {{SCMT_NODE_CORES}} cores.
  - path: /etc/systemd/journald.conf.d/small.conf
    restart: systemd-journald
    content: |
      [Journal]
      SystemMaxUse=50M

services:
  - name: cron
