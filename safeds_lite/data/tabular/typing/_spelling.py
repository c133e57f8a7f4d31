"""How numbers or dates were written as text."""

import re
from dataclasses import dataclass

from safeds_lite._validation import quote
from safeds_lite.exceptions import ArgumentValueError

_PANDAS_CODES = {
    "Y": "%Y",
    "Y99": "%y",
    "M": "%m",
    "M-full": "%B",
    "M-short": "%b",
    "D": "%d",
    "DOY": "%j",
    "DOW-full": "%A",
    "DOW-short": "%a",
    "h": "%H",
    "h12": "%I",
    "m": "%M",
    "s": "%S",
    "AM/PM": "%p",
    "am/pm": "%p",
    ".f": ".%f",
    "ms": "%f",
    "us": "%f",
    "ns": "%f",
    "z": "%z",
    ":z": "%z",
}


@dataclass(frozen=True)
class Spelling:
    """How a column's values are written. The default stands for plain numbers and ISO 8601.

    The mark that is not the decimal one may group thousands, as may spaces and apostrophes.
    """

    date_format: str | None = None  # As pandas takes it, such as "%d/%m/%Y".
    unit: str = ""  # Such as "$", "%" or "kg".
    decimal: str | None = None  # None where no value shows it.
    has_dots: bool = False  # Whether a dot stands for a missing value, as SAS writes it.

    @property
    def has_clock(self) -> bool:
        """Whether the date format has a time of day."""
        return bool(re.search("%[HIMSfz]", self.date_format or ""))


def to_pandas_format(date_format: object) -> str:
    """Translate a format such as "{D}.{M}.{Y}". One that is written as pandas does stays so."""
    text = re.sub(r"\{[_^]?([^}]*)\}", lambda found: _PANDAS_CODES.get(found[1], found[0]), str(date_format))
    codes = re.findall("%.?", text)
    is_valid = len(set(codes)) == len(codes) and {*codes} <= {code[-2:] for code in _PANDAS_CODES.values()}
    if "{" in text or not is_valid or not {"%Y", "%y"} & {*codes} or ("%I" in codes and "%p" not in codes):
        raise ArgumentValueError(
            f'date_format must be a format with a year, such as "{{D}}/{{M}}/{{Y}}", but is {quote(date_format)}. '
            f"The specifiers are {' '.join(f'{{{symbol}}}' for symbol in _PANDAS_CODES)}."
        )
    return text
