description: Slurm, and with it SCMT's job queues and parameter sweeps
settings:
  slots: cores
usage: |
  Hand in work, and follow it:
    scmt submit -- hostname
    scmt jobs
    scmt output --follow 1
  Plain sbatch, srun and sinfo work too.
