"""Bytes by mail."""
