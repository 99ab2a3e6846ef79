<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.scmt</groupId>
    <artifactId>scmt</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>scmt-sweep</artifactId>
  <description>Parameter sweeps: plan files, and the driver that runs them</description>

  <dependencies>
    <dependency>
      <groupId>org.scmt</groupId>
      <artifactId>scmt-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
