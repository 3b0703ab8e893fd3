"""What has happened and what comes next, in sentences that every reader shares."""
