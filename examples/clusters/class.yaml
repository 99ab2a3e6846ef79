# yaml-language-server: $schema=schema.json
# A class with four boards. Put in your boards' MACs and your students' names.

nodes:
  "00:1e:06:30:0a:01": {id: 1}
  "00:1e:06:30:0a:02": {id: 2}
  "00:1e:06:30:0a:03": {id: 3}
  "00:1e:06:30:0a:04": {id: 4}

groups:
  demo: node-4

plugins:
  openmpi: {}
  slurm: {}

packages:
  - names: [tmux, make]

# A user without a key gets a first password. With a key: {keys: [{file: keys/student-1.pub}]}
users:
  teacher: {}
  student-1: {}
  student-2: {}
  student-3: {}

queues:
  default: {default-time: 5m, max-time: 30m, max-cores: 8}
  projects: {weight: 2, max-time: 12h}

policies:
  - nodes: "@demo"
    text: |
      # The teacher needs this board during lessons.
      off day Mon-Fri time 9:00-12:00
