"""From events and prompts to the lines that are said."""
