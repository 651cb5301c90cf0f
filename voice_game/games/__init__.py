"""One folder for each game: `components.toml`, and a package that exports `RULES`."""
