description: Greets from every node
requires: []
# packages: # for the nodes; a step installs them with: install_packages $SCMT_PACKAGES
#   apt: [g++]
#   dnf: [gcc-c++]
settings:
  greeting: Hello # a step sees it as SCMT_SETTING_GREETING
usage: |
  Each node has its greeting in /etc/PLUGIN-NAME.txt. The master lists them in /etc/PLUGIN-NAME.members.
  Change it with: scmt install-plugin PLUGIN-NAME --set greeting=Hej
