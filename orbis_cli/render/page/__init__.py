"""The board in a browser, as data for its script. The script holds no rules and no sentences."""
