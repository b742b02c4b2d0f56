@echo off
rem Double-click this to play.
setlocal
pushd "%~dp0"
rem Where uv's installer and winget put it, in case Explorer has not been told yet.
set "PATH=%PATH%;%USERPROFILE%\.local\bin;%LOCALAPPDATA%\Microsoft\WinGet\Links"

if not exist pyproject.toml goto not_unpacked
uv --version >nul 2>&1
if errorlevel 1 goto no_uv
echo Starting the dice table. The first start needs the internet, and may take a few minutes.
uv run dicetable play %*
if errorlevel 1 goto failed
exit /b 0

:not_unpacked
echo This file needs the rest of the dice table's folder.
echo Right-click the ZIP file, choose Extract All, and double-click this file in the new folder.
goto failed

:no_uv
echo The dice table needs uv, a free tool that fetches Python and the libraries.
echo To install it, open PowerShell from the Start menu, paste this line and press Enter:
echo.
echo     winget install --id=astral-sh.uv -e
echo.
echo Then double-click this file again.

:failed
pause
exit /b 1
