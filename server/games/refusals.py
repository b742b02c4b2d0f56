"""Why something was not done, in a sentence that can be translated."""


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Marks a message for the catalogues."""
    return message


class Refusal(Exception):
    """`message` is an English sentence whose `%(name)s` placeholders `values` fill."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message % values)
        self.message = message
        self.values = values


class Malformed(Refusal):
    """It could never be right."""


class Illegal(Refusal):
    """It is not allowed now."""
