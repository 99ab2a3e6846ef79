# SCMT's settings, shown with their defaults. Files in conf.d/ are read after this one, and win;
# 'scmt init' writes the interface there. After an edit: systemctl restart scmtd
# The manual: /usr/share/doc/scmt/docs/configuration.md

#cluster:
#  name: scmt
#  interface: eth1            # no default: it must lead to the boards alone
#  network: 10.46.0.0/16      # new boards draw from 10.46.0.x
#  base-address: 10.46.1.1    # the master; node N is base + N
#  node-prefix: node-

#master:
#  compute: false             # true: the master takes plugins' work like a node

#admission: auto              # approve: a new board waits for 'scmt approve'

#dhcp:
#  server: isc                # or dnsmasq, kea; external: someone else's stays in charge

#remote:                      # the API and the dashboard listen on loopback alone
#  address: 0.0.0.0           # with this, also to other machines, with TLS

#shared:
#  mode: nfs                  # external: something else shares /cluster already

#database:                    # embedded, unless there is a url
#  url: jdbc:mysql://localhost/scmt
#  user: scmt
#  password: secret           # keep it in a file of mode 0600 in conf.d/

#backup:                      # one a day
#  folder: /var/lib/scmt/backups
#  keep: 7

#steps:
#  parallel: 64               # nodes at work at once
#  time-limit: 1800           # seconds for one step

#alerts:                      # sent nowhere by default; try yours with: scmt alerts test
#  email:                     # addresses, with commas between
#  webhook:                   # a URL
#  rules:
#    hot: temp>80 for 30s     # see them all with: scmt alerts rules

#smtp:
#  server: localhost:25       # also: user, password, from
