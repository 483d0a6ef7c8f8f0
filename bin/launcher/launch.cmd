@echo off
rem Finds a Python for launch.py. After a failure it waits, since a double click's window would close.
setlocal
call :try py -3
if errorlevel 1 call :try python
if errorlevel 1 call :try python3
if errorlevel 1 goto missing

for %%S in ("%~dp0..\start.cmd") do set "CHECKROOM_COMMAND=%%~fS"
%python% "%~dp0launch.py" %*
set "status=%errorlevel%"
if not "%status%"=="0" pause
exit /b %status%

:missing
echo checkroom: Python 3.11 or newer is needed, and none was found.
echo Get it from https://www.python.org/downloads/ or run: winget install Python.Python.3.13
echo Then close this window and try again.
pause
exit /b 1

:try
set "python=%*"
call %python% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" exit /b 0
exit /b 1
