@echo off
rem Runs the `checkroom` command of this checkout, on Windows. A double click will do.
if exist "%~dp0launcher\launch.cmd" "%~dp0launcher\launch.cmd" start %*
echo checkroom: This is still inside the zip. Choose Extract All, and start it from the new folder.
pause
exit /b 1
