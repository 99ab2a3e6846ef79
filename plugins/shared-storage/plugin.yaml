description: Keeps copies of the replicated /cluster on these nodes, beside those on the masters
packages: {apt: [moosefs-chunkserver, e2fsprogs]}
uninstall-warning: The nodes first pass their copies on. With one master and no such node, /cluster has only one copy.
usage: |
  The copies are kept in /var/lib/scmt-shared on each of these nodes.
  scmt doctor and the dashboard show the room, and whether a copy is missing.
