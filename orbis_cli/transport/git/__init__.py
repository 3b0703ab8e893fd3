"""Bytes by git."""
