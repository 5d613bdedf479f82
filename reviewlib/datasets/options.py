"""The arguments of `read_reviews`, checked once and handed to each stage of reading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral

from reviewlib.datasets.errors import Fix, ReviewFileError


@dataclass(frozen=True, kw_only=True)
class Options:
    text: str | int | None = None
    title: str | int | None = None
    product: str | int | None = None
    rating: str | int | None = None
    label: str | int | None = None
    scale: str | int | None = None
    positive: str | int | Sequence[str | int] | None = None
    drop_unrated: bool = False
    encoding: str = "utf-8"
    delimiter: str | None = None
    quoting: str | None = None
    header: int | None = None
    sheet: str | None = None
    labelled: bool = True
    batch_size: int | None = None
    expected: dict[str, str] = field(default_factory=dict)  # for a role, a name to try first

    def __post_init__(self) -> None:
        try:
            "a".encode(self.encoding)
        except (LookupError, TypeError):
            raise self._refuse("encoding", "latin-1") from None
        if self.separator is not None and not re.fullmatch(r'[^"\r\n]', self.separator):
            raise self._refuse("delimiter", ";")
        if self.quoting not in (None, "csv", "none"):
            raise self._refuse("quoting", "csv", "none")
        for name, least in ("header", 0), ("batch_size", 1):
            count = getattr(self, name)
            if count is not None and not (isinstance(count, Integral) and int(count) >= least):
                raise self._refuse(name, 1 if name == "header" else 10_000)
        if self.positive is not None and not self.positives:
            raise self._refuse("positive", "happy")
        if not self.scale_ends[0] < self.scale_ends[1]:
            raise self._refuse("scale", "1-10")

    @property
    def separator(self) -> str | None:
        """The delimiter as one character. A real tab is hard to type in a shell."""
        return "\t" if self.delimiter in ("tab", r"\t") else self.delimiter

    @property
    def positives(self) -> list[str]:
        given = self.positive if isinstance(self.positive, list | tuple | set) else [self.positive]
        return [str(label) for label in given if label is not None]

    @property
    def scale_ends(self) -> tuple[float, float]:
        """The worst and the best rating. A lone number is the best, on a scale from 1."""
        scale = "1-5" if self.scale is None else str(self.scale)
        match = re.fullmatch(r"(?:(-?\d+(?:\.\d+)?) *(?:-|to) *)?(\d+(?:\.\d+)?)", scale)
        return (float(match[1] or 1), float(match[2])) if match else (0, 0)

    def _refuse(self, name: str, *examples: str | int) -> ReviewFileError:
        fixes = (Fix(name, example, "" if examples[1:] else "for example") for example in examples)
        return ReviewFileError(f"{getattr(self, name)!r} is not a valid {name}.", *fixes)
