@setlocal
@set "MUNTIN_NODE_OPTIONS=%NODE_OPTIONS%"
@set "MUNTIN_NODE_EXTRA_CA_CERTS=%NODE_EXTRA_CA_CERTS%"
@set ELECTRON_RUN_AS_NODE=1
@"%~dp0..\Muntin.exe" "%~dp0..\resources\app\out\main\cli.js" %*
