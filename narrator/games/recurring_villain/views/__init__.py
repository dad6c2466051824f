"""What each seat sees, may choose and may say."""
