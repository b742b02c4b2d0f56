"""What a check finds."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # an optional part is missing, or only a person could tell
    FAILED = "FAILED"


@dataclass(frozen=True)
class Result:
    part: str
    verdict: Verdict
    message: str
