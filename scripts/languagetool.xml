<!--
  LanguageTool's server with its English rules, in the version that the StudentSim authors score with.
  `mvn -f scripts/languagetool.xml` copies them from Maven Central into .languagetool/.
-->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>studentsim-lab</groupId>
  <artifactId>languagetool</artifactId>
  <version>6.6</version>
  <packaging>pom</packaging>
  <properties>
    <outputDirectory>${project.basedir}/../.languagetool</outputDirectory>
    <includeScope>runtime</includeScope>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.languagetool</groupId>
      <artifactId>languagetool-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.languagetool</groupId>
      <artifactId>language-en</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
  <build>
    <defaultGoal>dependency:copy-dependencies</defaultGoal>
  </build>
</project>
