"""Makes every weight that the package ships. `python -m training --help` lists the steps."""
