"""An edition as a spreadsheet: a row for each tile, god and set of temple tokens."""
