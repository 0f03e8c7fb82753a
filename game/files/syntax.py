"""YAML's syntax errors, in words that name the cause."""

import re
from collections.abc import Container

from yaml import MarkedYAMLError

from game.files.problems import MOST_PROBLEMS, Problem
from game.files.source import Mark, Source

_ODD_SPACE = "\xa0\u2000-\u200b\u202f\u3000\ufeff"
_QUOTE = "Put the whole text in quotes."
_LINE_UP = "Indent it with spaces so that it lines up with the keys or items that it belongs with."

# Words of the parser's message, then the cause and the mend.
_CAUSES = (
    (
        "escape|hexdecimal",
        "Inside double quotes, a backslash starts a code.",
        "Use / in paths, or single quotes.",
    ),
    ("quoted scalar", "The quote that opens here is never closed.", "Add the closing quote."),
    (
        "simple key",
        "This line has no key.",
        "Write key: value, with a space after the colon, or indent the line.",
    ),
    ("flow mapping", "The { that opens here is not closed.", "Separate its keys with commas and end with }."),
    (
        "flow sequence",
        "The [ that opens here is not closed.",
        "Separate its items with commas and end with ].",
    ),
    (
        "block scalar",
        "Nothing may follow a | or > on its line.",
        "Start the text on the next line, indented.",
    ),
    (
        "sequence entries",
        "A list cannot start on the line of its key.",
        "Start a new line, or put text in quotes.",
    ),
    ("any token|alias|anchor|tag|directive|node", "YAML gives this sign a meaning of its own.", _QUOTE),
)


def blank_indents(source: Source, skipped: Container[int] = (), *, tabs: bool) -> list[Problem]:
    """Spaces that look like any other, where YAML needs a plain one."""
    odd = _ODD_SPACE + "\t" * tabs
    pattern = re.compile(rf" *(?:-|[\w-]+:)?([{odd}])")
    problems = []
    for number, line in enumerate(source.lines):
        found = pattern.match(line)
        if not found or number in skipped or (found[1] == "\t" and (found[0].strip() or not line.strip())):
            continue
        name = (
            "a tab" if found[1] == "\t" else f"a non-breaking or other special space (U+{ord(found[1]):04X})"
        )
        mark = Mark(source, number, found.start(1))
        problems.append(
            mark.problem(f"This is {name}, where YAML needs a plain space.", "Retype it with the space bar.")
        )
        if len(problems) == MOST_PROBLEMS:
            break
    return problems


def explain(source: Source, error: MarkedYAMLError) -> list[Problem]:
    assert error.problem_mark
    mark = Mark(source, error.problem_mark.line, error.problem_mark.column)
    opened = Mark(source, error.context_mark.line, error.context_mark.column) if error.context_mark else mark
    blanks = blank_indents(source, tabs=True)
    if any(opened.line <= blank.line - 1 <= mark.line for blank in blanks):
        return blanks
    return [_cause(f"{error.context} {error.problem}", mark, opened)]


def _cause(said: str, mark: Mark, opened: Mark) -> Problem:
    before = mark.text[: mark.column]
    if "mapping values" in said:
        if ": " in before:
            key, _colon, value = mark.text.strip().partition(": ")
            example = (
                f'{key}: "{value.strip()}"' if len(mark.text) < 100 and '"' not in value else "key: 'text'"
            )
            return mark.problem(
                "A colon inside a text makes YAML read it as a key.", f"Put it in quotes: {example}"
            )
        above = mark._replace(line=max(0, mark.line - 1), column=0)
        if tight := re.match(r"[ -]*\w+([:=：]| =)(?!\s*$)(?!(?<=:) )", above.text):
            return above._replace(column=tight.start(1)).problem(*_NO_COLON)
        return mark.problem(
            "This key is indented further than the line above, or that line lacks a colon.", _LINE_UP
        )
    if "Unicode character" in said or "escape" in said or "hexdecimal" in said:
        opened = mark
    if "simple key" in said and re.match(r"[ -]*\w+ ?[:=：]", opened.text):
        return opened.problem(*_NO_COLON)
    if "flow" in said and "node" not in said and mark.text[mark.column :].startswith(":"):
        return mark.problem(
            "A comma is missing before this key, or a text holds a colon.", "Add the comma, or quotes."
        )
    for words, cause, mend in _CAUSES:
        if re.search(words, said):
            return opened.problem(cause, mend)
    if before.strip():
        return mark.problem(
            "This follows a value that has already ended.", f"{_QUOTE} Inside 'these', write ' twice."
        )
    return mark.problem("This line's indent does not match the lines above it.", _LINE_UP)


_NO_COLON = "A key needs a colon and then a space.", "Write key: value."
