"""A game as text, as a picture or as a page. Pure functions: nothing here reads or prints."""
