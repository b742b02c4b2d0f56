"""Keeps a failing handler from killing the thread that reports every button."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

log = logging.getLogger(__name__)

P = ParamSpec("P")


def guarded(handler: Callable[P, None]) -> Callable[P, None]:
    @wraps(handler)
    def call(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            handler(*args, **kwargs)
        except Exception:
            log.exception("A button's handler failed")

    return call
