@echo off
rem Sets up whatever is missing, then runs voice-game with these arguments.
rem PYTHON picks the interpreter, and VENV the folder.
setlocal
if not defined VENV set "VENV=%~dp0..\.venv"
rem Windows has a "python" that only opens its store, so each name is tried by running it.
rem Under pyenv-win it is a batch file, which without "call" would never return.
if not defined PYTHON call python -c "import tomllib" >nul 2>nul && set "PYTHON=python"
if not defined PYTHON call py -c "import tomllib" >nul 2>nul && set "PYTHON=py"
if not defined PYTHON goto no_python
call "%PYTHON%" "%~dp0environment.py" "%VENV%"
if errorlevel 1 goto failed
"%VENV%\Scripts\voice-game.exe" %*
exit /b %errorlevel%

:no_python
>&2 echo voice-game needs Python 3.11 or later. Install it with: winget install Python.Python.3.13
:failed
rem After a double click, the window would close before anyone could read why.
if "%~1"=="" pause
exit /b 1
