"""The Python side of the phone app. It runs under Pyodide, and `web/` supplies the devices."""
