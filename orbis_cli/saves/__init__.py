"""The one writer of a save: the transaction, the actions and the gate."""
