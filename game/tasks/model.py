"""The base of everything that people write in YAML, and how it says what is wrong."""

from typing import ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict

KeyPath = tuple[str | int, ...]


class Model(BaseModel):
    """Each field is one YAML key, and its docstring is that key's documentation."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True, allow_inf_nan=False
    )
    # True where the keys only make sense together: an override then replaces them all, not one by one.
    replaced_whole: ClassVar[bool] = False


class Fault(NamedTuple):
    """Something wrong, or pointless, at a key. The loader turns the key into a line and column."""

    at: KeyPath  # counted from the model or field whose validator found it
    cause: str
    mend: str = ""
    within: tuple[int, int] | None = None  # line and character inside a block of text, from 0
    also: KeyPath | None = None  # the other half of a clash


class Invalid(ValueError):
    """Raised by validators, with every fault they found."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(" ".join(f"{fault.cause} {fault.mend}".strip() for fault in faults))
        self.faults = faults
