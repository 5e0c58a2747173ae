"""The one error that is meant for players."""


class Refusal(Exception):
    """Why something was not done, in a plain sentence. Nothing has changed."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refusal(reason)
