"""The prompt catalogue, and understanding what is said."""
