"""Which file a user's path means."""

from pathlib import Path

from safeds_lite._validation import quote, quote_all
from safeds_lite.exceptions import FileExtensionError


def checked_path(path: str | Path, *extensions: str) -> Path:
    """Check a path's extension, and add the first of `extensions` if it has none."""
    file = Path(path).expanduser()
    if not file.suffix:
        return file.with_suffix(extensions[0])
    if file.suffix.lower() not in extensions:
        raise FileExtensionError(f"{quote(file.name)} must end in {quote_all(extensions)}.")
    return file
