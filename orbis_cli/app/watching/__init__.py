"""`watch`: collecting turns and giving alerts, with nobody at the keyboard."""
