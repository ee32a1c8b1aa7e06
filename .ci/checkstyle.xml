<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- The stock rule sets want a package and Javadoc, which a judge's single file does without. -->
<module name="Checker">
  <module name="LineLength"><property name="max" value="100"/></module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="Indentation"/>
    <module name="NeedBraces"/>
    <module name="WhitespaceAround"/>
    <module name="MethodName"/>
    <module name="LocalVariableName"/>
    <module name="ParameterAssignment"/>
    <module name="InnerAssignment"/>
    <module name="EmptyStatement"/>
  </module>
</module>
