from typing import final

from ._options import Settings

VERSION: str

@final
class Task:
    def wait(self) -> list[str]: ...
    def cancel(self) -> None: ...

@final
class Pipeline:
    def __new__(cls, settings: Settings) -> Pipeline: ...
    def start(self, job: str, texts: list[str]) -> Task: ...

def command(arguments: list[str]) -> int: ...
