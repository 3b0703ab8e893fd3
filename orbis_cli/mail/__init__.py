"""Games that travel by mail."""
