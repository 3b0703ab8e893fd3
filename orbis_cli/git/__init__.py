"""Games that travel through git."""
