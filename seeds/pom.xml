<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.langcrawl</groupId>
    <artifactId>langcrawl</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>langcrawl-seeds</artifactId>
  <description>Seed lists that ship, and reading, filtering and enriching donations.</description>

  <dependencies>
    <dependency>
      <groupId>org.langcrawl</groupId>
      <artifactId>langcrawl-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
      <version>0.20.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>lists</directory>
        <targetPath>seeds</targetPath>
      </resource>
    </resources>
  </build>
</project>
