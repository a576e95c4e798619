"""Scores each mention's antecedents. `crates/anaphora/src/learned/network.rs` mirrors it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from parser.network import DROPOUT, Encoder

from .batches import FEATURE_VALUES, Batch
from .examples import VERDICTS

MENTION_FEATURES = 18
PAIR_FEATURES = 16
MENTION_WIDTH = 384
PAIR_WIDTH = 128
FEATURE_DROPOUT = 0.06


class Features(nn.Embedding):
    """Sums a vector for each feature. Training hides some, as a parse can be wrong."""

    def __init__(self, count: int, width: int) -> None:
        super().__init__(count * FEATURE_VALUES, width)
        nn.init.normal_(self.weight, std=0.05)

    def forward(self, indices: Tensor) -> Tensor:
        shown = (torch.rand(indices.shape) >= FEATURE_DROPOUT * self.training).float()
        return functional.embedding_bag(indices, self.weight, mode="sum", per_sample_weights=shown)


class Resolver(nn.Module):
    """With no encoder, it ranks by the features alone."""

    def __init__(self, encoder: Encoder | None) -> None:
        super().__init__()
        self.encoder = encoder
        self.words = nn.Linear(2 * encoder.width, MENTION_WIDTH) if encoder else None
        self.mention_features = Features(MENTION_FEATURES, MENTION_WIDTH)
        self.verdicts = nn.Linear(MENTION_WIDTH, VERDICTS)
        self.anaphor = nn.Linear(MENTION_WIDTH, 2 * PAIR_WIDTH)
        self.antecedent = nn.Linear(MENTION_WIDTH, 2 * PAIR_WIDTH)
        self.pair_features = Features(PAIR_FEATURES, PAIR_WIDTH)
        self.product = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        # The score of a link, and of being one member of a split antecedent.
        self.scores = nn.Linear(PAIR_WIDTH, 2)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """A score for each option of each labelled mention, and each pair's member score."""
        mentions = self.mention_features(batch.features)
        if self.encoder and self.words:
            states = self.encoder.read_packed(batch.pieces, batch.shapes, batch.lengths)
            own = functional.dropout(states[batch.words].flatten(1), DROPOUT, self.training)
            mentions = mentions + self.words(own)
        mentions = functional.dropout(functional.gelu(mentions), DROPOUT, self.training)
        anaphors = mentions[batch.anaphors]
        own_sum, own_factor = (
            self.anaphor(anaphors).float().index_select(0, batch.rows).chunk(2, -1)
        )
        other_sum, other_factor = (
            self.antecedent(mentions).float().index_select(0, batch.candidates).chunk(2, -1)
        )
        product = own_factor * other_factor
        hidden = (
            own_sum + other_sum + self.product(product) + self.pair_features(batch.pair_features)
        )
        with torch.autocast("cpu", enabled=False):
            links, members = self.scores(functional.relu(hidden)).unbind(-1)
            verdicts = self.verdicts(anaphors.float())
        links = links + product.sum(-1) * PAIR_WIDTH**-0.5
        options = functional.pad(verdicts, (0, batch.labels.shape[1] - VERDICTS))
        return options.index_put((batch.rows, batch.columns), links), members
