@echo off
rem Runs langcrawl from the unpacked archive on Windows.
set "LANGCRAWL_JAVA=java"
if defined JAVA_HOME set "LANGCRAWL_JAVA=%JAVA_HOME%\bin\java"
"%LANGCRAWL_JAVA%" "@%~dp0conf\jvm.options" %LANGCRAWL_JAVA_OPTS% -cp "%~dp0conf;%~dp0lib\*" org.langcrawl.cli.Main %*
