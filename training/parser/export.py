"""Writes a trained parser as the int8 file that `crates/analysis` reads."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import save_file
from torch import Tensor, nn

from .network import Parser
from .treebank import Labels

FORMAT = "plainly-parser 1"
# x86 without VNNI adds pairs of products in 16 bits, which 7-bit weights cannot overflow.
LARGEST_WEIGHT = 63
LARGEST_EMBEDDING = 127


def _quantised(name: str, weight: Tensor, largest: int) -> dict[str, Tensor]:
    scale = weight.abs().amax(1).clamp(min=1e-8) / largest
    rounded = (weight / scale[:, None]).round().to(torch.int8)
    return {f"{name}.weight": rounded, f"{name}.scale": scale}


def _lines(lines: list[str]) -> Tensor:
    return torch.tensor(list("\n".join(lines).encode()), dtype=torch.uint8)


@torch.no_grad()
def export(parser: Parser, labels: Labels, encoder: str, path: Path) -> None:
    tensors: dict[str, Tensor] = dict(parser.state_dict())
    for name, module in parser.named_modules():
        if isinstance(module, nn.Linear):
            tensors |= _quantised(name, module.weight, LARGEST_WEIGHT)
    tensors |= _quantised("encoder.pieces", parser.encoder.pieces.weight, LARGEST_EMBEDDING)
    vocabulary = Path(hf_hub_download(encoder, "vocab.txt")).read_text(encoding="utf-8")
    tensors |= {
        "text.format": _lines([FORMAT]),
        "text.attention_heads": _lines([str(parser.encoder.attention_heads)]),
        "text.vocabulary": _lines(vocabulary.rstrip("\n").split("\n")),
        "text.tags": _lines(labels.tags),
        "text.lemma_scripts": _lines(labels.lemma_scripts),
        "text.relations": _lines(labels.relations),
    }
    save_file(tensors, path)
