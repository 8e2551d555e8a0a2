@echo off
rem Sets up whatever is missing, then runs voicegame with the same arguments.
setlocal DisableDelayedExpansion
set "python="
rem Any Python can run the set-up, which then looks for one that the packages fit.
rem Each is run, since "python" may be only a stub that advertises the Microsoft Store.
for %%p in ("py -3" "python" "python3" "py -3.13" "py -3.12" "py -3.11") do if not defined python call :try %%p
if not defined python goto no_python
call %python% -E "%~dp0setup\prepare.py" play
if not "%errorlevel%"=="0" goto done
"%~dp0.venv\Scripts\python.exe" -P -m voicegame %*
goto done

:try
call %~1 -c "import sys; sys.exit(0 if sys.version_info[:2] in [(3, n) for n in range(8, 99)] else 1)" <nul >nul 2>nul
if "%errorlevel%"=="0" set "python=%~1"
exit /b 0

:no_python
echo voicegame needs Python 3.11 or newer. Install 3.13 from python.org in its "64-bit" build, then run this again. 1>&2
set "status=1"
goto leave

:done
set "status=%errorlevel%"

:leave
rem After a double click, the window would close before the message can be read.
if not "%status%"=="0" if not "%status%"=="130" if "%~1"=="" pause
exit /b %status%
