"""The speech models: what can be downloaded, and what is installed."""
