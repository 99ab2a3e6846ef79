description: Hadoop's HDFS and YARN, with the members as workers
standby-warning: HDFS's NameNode stays on one master. After a takeover, HDFS is down until that master is active again, or you restore the NameNode from a backup.
packages: {apt: []} # only for nodes with apt; the steps name the packages
settings:
  archive: https://downloads.apache.org/hadoop/common/hadoop-3.5.0/hadoop-3.5.0.tar.gz # or a file on the master
  checksum: "" # SHA-256 or SHA-512 of another archive; that of the default is built in
  replication: 3 # copies of each block, at most one a member
  checkpoint-period: 3600 # seconds
  uid: 2002 # of hduser, on every host
usage: |
  Count words on the cluster:
    sudo -iu hduser
    hdfs dfs -put /usr/share/common-licenses/GPL-3 words
    yarn jar $HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-*.jar wordcount words counts
    hdfs dfs -cat 'counts/part-*'
  Only hduser and root can reach Hadoop. For YARN's page, add your key to hduser's authorized_keys, and run:
    ssh -L 8088:{{SCMT_MASTER_IP}}:8088 hduser@MASTER
