"""The board in a browser: what answers the page, and what serves it."""
