"""Ways to talk with the family, and to follow the conversation."""
