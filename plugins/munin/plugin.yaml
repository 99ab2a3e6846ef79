description: Munin's graphs of every member, by day, week, month and year
standby-warning: Each master has its own graphs.
may-sleep: true
requires: [web]
packages: {apt: []} # only for nodes with apt; the steps name the packages
settings:
  port: 80 # of the web pages
usage: |
  The graphs are being drawn, and are renewed every five minutes:
    http://{{SCMT_MASTER_IP}}:{{SCMT_SETTING_PORT}}/munin/
