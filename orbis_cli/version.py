"""This program's release."""

RELEASE = "0.2.0"
