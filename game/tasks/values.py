"""Field types. YAML hands over every scalar as text, and these decide what it means."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, GetCoreSchemaHandler
from pydantic_core import core_schema

from game.language import current_language


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(_lower)  # Annotated[Literal["hidden", "shown"], AnyCase]

Number = Annotated[float, Field()]
Count = Annotated[int, Field(ge=0)]
Chance = Annotated[Number, Field(ge=0, le=1)]
Seconds = Annotated[Number, Field(ge=0, le=3600)]
Flag = Annotated[bool, AnyCase]
Colour = Annotated[str, AnyCase, Field(pattern="^#[0-9a-f]{6}$")]


class Text(str):
    """Words for the player, written once or per language.

    As a string it is the English (or else the first) version, which names things in the data.
    """

    versions: dict[str, str]

    def __new__(cls, written: str | dict[str, str] = "") -> Self:
        versions = written if isinstance(written, dict) else {}
        text = super().__new__(cls, versions.get("en", next(iter(versions.values()))) if versions else written)
        text.versions = versions
        return text

    @property
    def local(self) -> str:
        return self.versions.get(current_language(), str(self))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_wrap_validator_function(
            lambda value, validate: value if isinstance(value, cls) else cls(validate(value)),
            handler.generate_schema(str | dict[str, str]),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda t: t.versions or str(t)),
        )


class Attachment(str):
    """The path of a file that a level or study names. The loader makes it absolute and checks the file."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())


class Picture(Attachment):
    """A PNG, JPEG or SVG file."""


class FontFile(Attachment):
    """A TrueType or OpenType file."""


def normalised(shares: list[float]) -> list[float]:
    """Shares that sum to 1 within 0.011, or whole-number weights, scaled to sum to 1."""
    total = sum(shares)
    if total > 0 and (abs(total - 1) <= 0.011 + 1e-12 or all(float(share).is_integer() for share in shares)):
        return [share / total for share in shares]
    raise ValueError(f"These add up to {total:g}. Make them add up to 1, or write whole-number weights.")
