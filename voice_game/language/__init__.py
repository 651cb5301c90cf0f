"""Words: the prompt catalogue, narration and understanding."""
