"""Errors whose messages are written for users."""

TAKE_A_PART = "Take a part of it, such as the neighbourhood of one fact or word."


class ThesaurusError(ValueError):
    """A context, fact or file cannot be used as given."""


class TooLarge(ThesaurusError):
    """The work asked for is past a stated limit."""
