"""The one source of the current date. Call it as `clock.get_today()`, so that tests can set it."""

from datetime import date


def get_today() -> date:
    """Return the current date in the user's time zone."""
    return date.today()
