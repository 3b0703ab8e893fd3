"""What all our JSON files share: reading, writing, models, versions and schemas."""
