"""The public library, on which every front end stands. See docs/reference/python.md."""
