"""Limits on what the program reads. All lie well above real use; docs/files.md lists them."""

MIB = 1 << 20

FILE_BYTES = 4 * MIB
NESTING = 16
JSON_VALUES = 100_000
LOG_ENTRIES = 2_000
NAME_LENGTH = 60
TITLE_LENGTH = 100
NOTE_LENGTH = 1_000
EDITION_ITEMS = 200
CUBES_SHOWN = 30
