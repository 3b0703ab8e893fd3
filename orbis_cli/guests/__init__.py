"""Serving guests, who play by replying to a mail."""
