# yaml-language-server: $schema=schema.json
# A cluster like the one in the thesis behind SCMT: Odroid XU4 boards with both MPIs, Hadoop and two monitors.
# Put in your boards' MACs.

nodes:
  "00:1e:06:30:0a:01": {id: 1}
  "00:1e:06:30:0a:02": {id: 2}
  "00:1e:06:30:0a:03": {id: 3}
  "00:1e:06:30:0a:04": {id: 4}
  "00:1e:06:30:0a:05": {id: 5}
  "00:1e:06:30:0a:06": {id: 6}
  "00:1e:06:30:0a:07": {id: 7}

plugins:
  openmpi: {}
  mpich: {}
  hadoop:
    settings: {replication: 2}
  ganglia: {}
  munin: {}
