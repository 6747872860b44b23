"""The error and the warning that users are meant to read."""


class CmposError(ValueError):
    """Bad input or a damaged model. The message names the cause and, if there is one, the fix."""


class CmposWarning(UserWarning):
    """Something was left out or left unmapped, and the work went on."""


def located(file: object, line: int, message: str) -> str:
    return f"{file}:{line}: {message}"
