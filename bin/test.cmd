@echo off
rem Runs the tests on Windows, as bin/test does elsewhere.
"%~dp0launcher\launch.cmd" test %*
