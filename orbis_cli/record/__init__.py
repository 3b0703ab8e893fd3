"""The save and the edition file: models, hashes, replay, reading and writing."""
