"""Serving guests, who play by replying to a mail. `fetch`, `send` and `receive` begin here."""
