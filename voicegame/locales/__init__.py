"""All that differs by language, as one TOML file for each."""
