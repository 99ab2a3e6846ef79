<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by SCMT; edits are overwritten. -->
<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <property><name>dfs.namenode.name.dir</name><value>file://{{hadoop_data}}/namenode</value></property>
  <property><name>dfs.namenode.checkpoint.dir</name><value>file://{{hadoop_data}}/secondarynamenode</value></property>
  <property><name>dfs.datanode.data.dir</name><value>file://{{hadoop_data}}/datanode</value></property>
  <property><name>dfs.namenode.http-address</name><value>master:9870</value></property>
  <property><name>dfs.namenode.secondary.http-address</name><value>master:9868</value></property>
  <property><name>dfs.namenode.safemode.extension</name><value>5000</value></property>
  <!-- The blocks share a card with the system: leave it 512 MiB. -->
  <property><name>dfs.datanode.du.reserved</name><value>536870912</value></property>

  <!-- A silent DataNode is avoided after 15 s, and dead after 50: two rechecks and ten heartbeats. -->
  <property><name>dfs.namenode.heartbeat.recheck-interval</name><value>10000</value></property>
  <property><name>dfs.namenode.stale.datanode.interval</name><value>15000</value></property>
  <property><name>dfs.namenode.avoid.read.stale.datanode</name><value>true</value></property>
  <property><name>dfs.namenode.avoid.write.stale.datanode</name><value>true</value></property>
  <property><name>dfs.client.socket-timeout</name><value>30000</value></property>
  <!-- A small cluster may have no spare DataNode for a write that loses one. -->
  <property><name>dfs.client.block.write.replace-datanode-on-failure.best-effort</name><value>true</value></property>

  <xi:include href="{{hadoop_conf}}/checkpoints.xml"><xi:fallback/></xi:include>
  <xi:include href="{{hadoop_conf}}/datanode.xml"><xi:fallback/></xi:include>
  <xi:include href="{{hadoop_conf}}/members.xml"><xi:fallback/></xi:include>
</configuration>
