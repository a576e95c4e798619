"""Narrows a trained encoder, by optimal brain surgeon (Hassibi and Stork 1993) on whole units."""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor, nn

from .network import Encoder, Layer

# Feed-forward units go this many at a time, and the rest make up for them before more go.
STEP = 32
DAMPING = 1e-3


@torch.no_grad()
def prune(
    encoder: Encoder, units: int, heads: int, readings: Iterable[Callable[[], object]]
) -> None:
    """Keeps, in each layer, the feed-forward units and attention heads that best stand in for all,
    on the text that `readings` make the encoder read."""
    layers = [layer for layer in encoder.layers if isinstance(layer, Layer)]
    moments = _moments([own for one in layers for own in (one.attended, one.contract)], readings)
    for layer in layers:
        inner = layer.attended.in_features
        size = inner // layer.attention_heads
        layer.attended, kept = _with_fewer_inputs(layer.attended, moments, size, heads, 1)
        thrice = torch.cat([kept + part * inner for part in range(3)])
        layer.query_key_value = _with_outputs(layer.query_key_value, thrice)
        layer.contract, kept = _with_fewer_inputs(layer.contract, moments, 1, units, STEP)
        layer.expand = _with_outputs(layer.expand, kept)
        layer.attention_heads = encoder.attention_heads = heads


def _moments(
    linears: list[nn.Linear], readings: Iterable[Callable[[], object]]
) -> dict[nn.Module, Tensor]:
    """The summed products of each layer's inputs. A last input of 1 stands for the bias."""
    moments: dict[nn.Module, Tensor] = {
        own: torch.zeros(own.in_features + 1, own.in_features + 1) for own in linears
    }

    def record(linear: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        rows = nn.functional.pad(inputs[0].flatten(0, -2), (0, 1), value=1)
        moments[linear] += rows.T @ rows

    hooks = [own.register_forward_pre_hook(record) for own in linears]
    for read in readings:
        read()
    for hook in hooks:
        hook.remove()
    return moments


def _with_fewer_inputs(
    linear: nn.Linear, moments: dict[nn.Module, Tensor], size: int, groups: int, step: int
) -> tuple[nn.Linear, Tensor]:
    """A layer that reads only `groups` groups of `size` inputs, and which inputs those are."""
    moment = moments[linear].double()
    weights = torch.cat([linear.weight, linear.bias[:, None]], 1).double()
    inverse = (moment + DAMPING * moment.diag()[:-1].mean() * torch.eye(len(moment))).inverse()
    kept = torch.arange(len(moment))
    while (spare := (len(kept) - 1) // size - groups) > 0:
        places = torch.arange(len(kept) - 1).view(-1, size)
        blocks, own = inverse[places[:, :, None], places[:, None]], weights.T[places]
        costs = (own * torch.linalg.solve(blocks, own)).sum((1, 2))
        gone = places[costs.argsort()[: min(step, spare)]].flatten()
        stays = torch.ones(len(kept), dtype=torch.bool).index_fill(0, gone, False)
        share = torch.linalg.solve(inverse[gone][:, gone], inverse[gone])
        weights = (weights - weights[:, gone] @ share)[:, stays]
        inverse = (inverse - inverse[:, gone] @ share)[stays][:, stays]
        kept = kept[stays]
    return _linear(weights[:, :-1], weights[:, -1]), kept[:-1]


def _with_outputs(linear: nn.Linear, kept: Tensor) -> nn.Linear:
    return _linear(linear.weight[kept], linear.bias[kept])


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    linear = nn.Linear(weight.shape[1], weight.shape[0])
    linear.load_state_dict({"weight": weight, "bias": bias})
    return linear
