"""What all our JSON files share: reading, writing, models and version checks."""
