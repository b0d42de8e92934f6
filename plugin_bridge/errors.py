"""The failures that a user can mend, as opposed to faults in the program."""

lazy from irt_module.errors import CalibrationError
lazy from nlp_service.errors import NlpError
lazy from thesaurus.errors import ThesaurusError


class UserError(Exception):
    """Says in one line what is wrong, where, and what to do."""


class NotFound(UserError):
    """No such thing exists, or the person who asks may not know of it."""

    def __init__(self, message: str = "There is nothing here, or it is not yours to see.") -> None:
        super().__init__(message)


class Conflict(UserError):
    """Somebody else changed the same thing first."""


def mendable_errors() -> tuple[type[Exception], ...]:
    """Every error whose message is written for users. Called only on failure, to keep start-up fast."""
    return UserError, CalibrationError, NlpError, ThesaurusError
