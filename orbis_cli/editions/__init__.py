"""A set of tiles and gods: its model, its JSON and its checks."""
