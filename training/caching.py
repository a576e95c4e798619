"""Keeps the result of a slow stage, so that training can resume after it."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def cached(path: Path, compute: Callable[[], T]) -> T:
    if not path.exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(compute()))
        path.with_suffix(".part").replace(path)
    result: T = pickle.loads(path.read_bytes())
    return result
