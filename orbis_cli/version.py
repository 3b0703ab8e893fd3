"""This program's release."""

RELEASE = "0.1.0"
