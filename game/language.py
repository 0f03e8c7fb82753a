"""The language that the player reads. Data and researchers' messages stay in English."""

import gettext

LANGUAGES = {"en": "English", "de": "Deutsch", "es": "Español"}

_code = "en"
_catalogue = gettext.NullTranslations()


def speak(code: str, catalogue: gettext.NullTranslations) -> None:
    global _code, _catalogue
    _code, _catalogue = code, catalogue


def current_language() -> str:
    return _code


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def N_(message: str) -> str:
    """Mark a message for extraction where it is defined; `_` translates it where it is shown."""
    return message


def number(value: float, decimals: int | None = None, *, signed: bool = False) -> str:
    """A number as the player's language writes it. Without `decimals`, up to three as needed."""
    value = round(value, 3 if decimals is None else decimals)
    digits = f"{abs(value):.3f}".rstrip("0").rstrip(".") if decimals is None else f"{abs(value):.{decimals}f}"
    sign = "−" if value < 0 else "+" if signed and value > 0 else ""
    # Translators: the decimal mark.
    return sign + digits.replace(".", _("."))


def percent(share: float, decimals: int | None = 0) -> str:
    return _("{number}%").format(number=number(100 * share, decimals))
