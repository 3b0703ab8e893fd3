"""The mail of a guest, who plays by replying and has nothing installed."""
