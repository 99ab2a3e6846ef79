<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.scmt</groupId>
    <artifactId>scmt</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>scmt-api</artifactId>
  <description>What the CLI and the daemon say to each other</description>

  <dependencies>
    <dependency>
      <groupId>org.scmt</groupId>
      <artifactId>scmt-invoked</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
  </dependencies>
</project>
