"""What only a human narrator can do: their own scenes, foes and rulings."""
