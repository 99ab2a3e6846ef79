description: Slurm, and with it SCMT's job queues and parameter sweeps
may-sleep: true
packages: {apt: []} # only for nodes with apt; the steps name the packages
settings:
  slots: cores
  accounting: auto # whether sacct works: on, off, or auto for a master with the memory for it
  outage: 120 # seconds for which a node may be cut off and keep its jobs
uninstall-warning: The records that sacct shows are deleted. Those of scmt usage and scmt jobs stay.
usage: |
  Hand in work, and follow it:
    scmt submit -- hostname
    scmt jobs
    scmt output --follow 1
  Plain sbatch, srun and sinfo work too, and sacct on a master with 2 GB of memory.
  A Raspberry Pi needs one reboot to limit its jobs' memory in the kernel. scmt doctor names those that do.
