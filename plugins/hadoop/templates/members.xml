<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by SCMT; edits are overwritten. -->
<configuration>
  <!-- Also where there are fewer members: the NameNode makes the missing copies as boards join. -->
  <property><name>dfs.replication</name><value>{{SCMT_SETTING_REPLICATION}}</value></property>
  <property><name>mapreduce.client.submit.file.replication</name><value>{{SCMT_SETTING_REPLICATION}}</value></property>
  <property><name>dfs.client.block.write.replace-datanode-on-failure.policy</name><value>{{spare}}</value></property>
  <property><name>dfs.hosts.exclude</name><value>{{leaving_list}}</value></property>
  <!-- A copy that was ordered from a node that has just left is ordered again after a minute, and not five. -->
  <property><name>dfs.namenode.reconstruction.pending.timeout-sec</name><value>60</value></property>

  <!-- Ports that the firewall guards. Left alone, a DataNode's inner web server and a job's master take any. -->
  <property><name>dfs.datanode.http.internal-proxy.port</name><value>9865</value></property>
  <property><name>yarn.app.mapreduce.am.job.client.port-range</name><value>13600-13699</value></property>
  <property><name>yarn.app.mapreduce.am.webapp.port-range</name><value>13700-13749</value></property>

  <property><name>mapreduce.map.memory.mb</name><value>{{task}}</value></property>
  <property><name>mapreduce.reduce.memory.mb</name><value>{{task}}</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>{{sort_buffer}}</value></property>
  <property><name>yarn.app.mapreduce.am.resource.mb</name><value>{{task}}</value></property>
  <property><name>yarn.app.mapreduce.am.command-opts</name><value>-Xms32m -Xmx{{job_heap}}m</value></property>
</configuration>
