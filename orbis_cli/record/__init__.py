"""What a game is: its entries and their replay. No files, and no clock."""
