"""Writes a trained network as the int8 file that `crates/analysis` reads."""

from collections.abc import Callable
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import save_file
from torch import Tensor, nn

from .network import Encoder, Parser
from .treebank import Labels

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
def save(
    network: nn.Module,
    encoder: Encoder,
    texts: dict[str, list[str]],
    path: Path,
    keeps: Callable[[str], bool] = lambda _: True,
) -> None:
    tensors: dict[str, Tensor] = dict(network.state_dict())
    for name, module in network.named_modules():
        if isinstance(module, nn.Linear):
            tensors |= _quantised(name, module.weight, LARGEST_WEIGHT)
        if isinstance(module, nn.Embedding) and not name.startswith("encoder."):
            tensors |= _quantised(name, module.weight, LARGEST_EMBEDDING)
    listed = Path(hf_hub_download(encoder.name, "vocab.txt")).read_text(encoding="utf-8")
    kept = {id: piece for id, piece in enumerate(listed.rstrip("\n").split("\n")) if keeps(piece)}
    tensors |= _quantised("encoder.pieces", encoder.pieces.weight[list(kept)], LARGEST_EMBEDDING)
    texts = texts | {
        "attention_heads": [str(encoder.attention_heads)],
        "vocabulary": list(kept.values()),
    }
    save_file(tensors | {f"text.{name}": _lines(lines) for name, lines in texts.items()}, path)
    path.chmod(0o644)


def export(parser: Parser, labels: Labels, path: Path) -> None:
    texts = {
        "format": ["plainly-parser 1"],
        "tags": labels.tags,
        "lemma_scripts": labels.lemma_scripts,
        "relations": labels.relations,
    }
    save(parser, parser.encoder, texts, path)
