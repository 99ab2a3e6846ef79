description: Ganglia's live view of the load, memory and network of every member
standby-warning: Each master has its own graphs.
may-sleep: true
requires: [web]
packages: {apt: []} # only for nodes with apt; the steps name the packages
settings:
  port: 80 # of the web pages
usage: |
  The members appear within a minute:
    http://{{SCMT_MASTER_IP}}:{{SCMT_SETTING_PORT}}/ganglia/
