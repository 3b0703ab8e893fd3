"""Hints, reviews, standings and simulation, as values."""
