"""This program's release."""

RELEASE = "0.3.0"
