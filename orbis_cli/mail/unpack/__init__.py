"""Opening whatever a turn comes wrapped in: mails, archives, rich text and the files of Outlook."""
