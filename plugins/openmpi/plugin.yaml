description: Open MPI for C, C++ and Fortran programs
may-sleep: true
requires: [mpi]
packages: {apt: []} # only for nodes with apt; the steps name the packages
usage: |
  Compile and run a program on every member:
    sudo -iu mpiuser
    cp /usr/share/scmt/examples/hello.c .
    ~/openmpi-compile hello.c -o hello
    ~/openmpi-run ./hello
