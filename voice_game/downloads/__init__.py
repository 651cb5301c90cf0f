"""Which models are used, and fetching and verifying them."""
