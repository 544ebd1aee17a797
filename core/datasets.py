"""The bundled data sets. `data/README.md` gives the origin and licence of each."""

from pathlib import Path
from typing import TYPE_CHECKING

from .errors import InvalidInputError

if TYPE_CHECKING:
    import pandas as pd

_FOLDER = Path(__file__).resolve().parent.parent / "data"


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.csv"))


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a bundled table. Only an empty cell is a gap: "None" and "NA" are labels."""
    import pandas as pd  # slow to import, and most labs need no table

    if name not in names():
        raise InvalidInputError("unknown_id", name=name, known=", ".join(names()))
    return pd.read_csv(_FOLDER / f"{name}.csv", keep_default_na=False, na_values=[""])
