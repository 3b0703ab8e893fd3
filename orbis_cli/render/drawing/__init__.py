"""The parts that pictures, the page and the sheet of tiles are drawn from."""
