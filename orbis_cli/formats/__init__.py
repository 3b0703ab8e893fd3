"""Bytes to records and back: JSON, the save, the edition, the turn code, the view, the schemas."""
