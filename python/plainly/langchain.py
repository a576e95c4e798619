"""A LangChain text splitter whose chunks stand alone. It needs `plainly[langchain]`."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from ._pipeline import Pipeline
from .chunks import Chunk, check_sizes, chunk

try:
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "plainly.langchain needs LangChain: pip install langchain-text-splitters", name=error.name
    ) from error

__all__ = ["PlainlyTextSplitter"]


class PlainlyTextSplitter(TextSplitter):
    """Splits with `plainly.chunks.chunk`.

    Each document's metadata gains `start_index` and `end_index`, which locate its source
    sentences, and `entities`, a list of names.
    """

    def __init__(
        self,
        chunk_size: int = 1000,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        *,
        pipeline: Pipeline | None = None,
        add_start_index: bool = True,
    ) -> None:
        check_sizes(chunk_size, chunk_overlap)
        super().__init__(
            chunk_size=chunk_size,
            chunk_overlap=chunk_overlap,
            length_function=length_function,
            add_start_index=add_start_index,
        )
        self._pipeline = pipeline

    def split_text(self, text: str) -> list[str]:
        return [found.text for found in self._chunks(text)]

    # The inherited method searches the source for each chunk, which fails once it is rewritten.
    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        if metadatas and len(metadatas) != len(texts):
            raise ValueError(f"there are {len(texts)} texts but {len(metadatas)} metadatas")
        return [
            self._document(found, metadatas[index] if metadatas else {})
            for index, text in enumerate(texts)
            for found in self._chunks(text)
        ]

    def _chunks(self, text: str) -> list[Chunk]:
        return chunk(
            text,
            self._chunk_size,
            self._pipeline,
            overlap=self._chunk_overlap,
            length=self._length_function,
        )

    def _document(self, found: Chunk, inherited: dict[Any, Any]) -> Document:
        metadata = copy.deepcopy(inherited)
        if self._add_start_index:
            metadata.update(start_index=found.start, end_index=found.end)
        metadata["entities"] = list(dict.fromkeys(entity.name for entity in found.entities))
        return Document(page_content=found.text, metadata=metadata)
