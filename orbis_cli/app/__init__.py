"""What a player does: start, play, undo, receive, send."""
