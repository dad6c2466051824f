"""The built-in rules and prompts, and a user's own laid over them."""
