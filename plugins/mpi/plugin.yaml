description: The account mpiuser and the compilers, which openmpi and mpich share
may-sleep: true
packages: {apt: []} # only for nodes with apt
settings:
  uid: 2001 # of mpiuser, on every host
