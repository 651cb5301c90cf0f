"""The one exception that is the user's to fix. Any other exception is our mistake."""


class Problem(Exception):
    """Its message names the cause and the fix, and is shown without a traceback."""
