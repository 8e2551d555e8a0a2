"""Whether it installs and runs on other platforms and processors."""
