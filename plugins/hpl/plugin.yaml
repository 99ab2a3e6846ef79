description: The HPL benchmark with OpenBLAS, for scmt benchmark --hpl
may-sleep: true
requires: [openmpi]
packages: {apt: [hpcc, libopenblas0-pthread]}
settings:
  memory: 60%
usage: |
  Run it on all members:
    sudo scmt benchmark --hpl
