description: Gives the third vote on the database of two masters
packages: {apt: [galera-arbitrator-4]}
