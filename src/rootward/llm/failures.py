"""How asking a model can fail."""


class ModelError(Exception):
    """Its text is ours. A provider's own may repeat a key."""


class TransientError(ModelError):
    """Worth another try, perhaps after a wait that the provider asks for."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class TooLong(ModelError):
    """For the model's context."""


class Skipped(ModelError):
    """Nothing was sent, and nothing is wrong with the model."""


class Withheld(Skipped):
    """Of this request alone. The next may fare better."""
