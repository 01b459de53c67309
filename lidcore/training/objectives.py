"""The losses. Each reads what a learner outputs, so it serves the compact model and encoders alike."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ..models.decoding import FORBIDDEN, bio_constraints
from ..text.ragged import starts_of
from .data import IGNORED, Example, label_counts
from .learner import Learner
from .recipe import Recipe

SAMPLED_NEGATIVES = 4  # other languages that a word is weighed against, on average, when a model chooses among many


def target_rows(examples: Sequence[Example], labels: int, device: torch.device) -> Tensor:
    """A distribution for each target; all zero where there is no label."""
    if all(example.targets.ndim == 1 for example in examples):
        numbers = torch.as_tensor(np.concatenate([example.targets for example in examples]), device=device)
        return (numbers[:, None] == torch.arange(labels, device=device)).float()
    one_hot = np.eye(labels + 1, labels, dtype=np.float32)  # row IGNORED is the last, and zero
    rows = [one_hot[example.targets] if example.targets.ndim == 1 else example.targets for example in examples]
    return torch.as_tensor(np.concatenate(rows), device=device)


def classification_loss(logits: Tensor, targets: Tensor, label_weights: Tensor, gamma: float) -> Tensor:
    """Weighted cross-entropy, or focal loss if gamma is above 0."""
    log_probabilities = logits.log_softmax(dim=-1)
    losses = -log_probabilities
    if gamma:
        losses = losses * (1 - log_probabilities.exp()).clamp(min=1e-6) ** gamma
    weights = targets * label_weights
    return (weights * losses).sum() / weights.sum().clamp(min=1e-6)


def log_partition(emissions: Tensor, transitions: Tensor, lengths: Sequence[int]) -> Tensor:
    """For each sentence, the log of the summed weights of all legal BIO paths."""
    first, moves = (torch.as_tensor(x, device=emissions.device) for x in bio_constraints(len(transitions) // 2))
    steps = pad_sequence(list(emissions.split(list(lengths))))
    sizes = torch.as_tensor(lengths, device=emissions.device)[:, None]
    total, moves = steps[0] + first, transitions + moves
    for step in range(1, len(steps)):
        total = torch.where(step < sizes, (total[:, :, None] + moves).logsumexp(dim=1) + steps[step], total)
    return total.logsumexp(dim=1)


def crf_loss(emissions: Tensor, transitions: Tensor, labels: np.ndarray, lengths: Sequence[int]) -> Tensor:
    """The gold path's negative log-likelihood a word. A run of one label is a span; no label allows any."""
    previous = np.roll(labels, 1)
    previous[starts_of(lengths)] = IGNORED
    states = np.arange(emissions.shape[1])
    allowed = (states == (2 * labels + (labels == previous))[:, None]) | (labels == IGNORED)[:, None]
    gold = emissions + torch.as_tensor(np.where(allowed, 0, FORBIDDEN), device=emissions.device).float()
    both = log_partition(torch.cat([emissions, gold]), transitions, [*lengths, *lengths])
    return (both[: len(lengths)] - both[len(lengths) :]).sum() / len(labels)


class Objective:
    """The loss of one batch of labelled examples, as the recipe composes it."""

    def __init__(self, learner: Learner, recipe: Recipe, examples: Sequence[Example]) -> None:
        self.learner, self.recipe = learner, recipe
        self.labels = len(learner.manifest.labels)
        counts = torch.as_tensor(label_counts(examples, self.labels), device=learner.device)
        shares = counts.clamp(min=1) / counts.sum()
        self.label_weights = shares**-recipe.class_weights
        self.log_prior = shares.log()

    def __call__(self, examples: Sequence[Example]) -> Tensor:
        recipe, learner = self.recipe, self.learner
        sentences, sources = [example.words for example in examples], [example.source for example in examples]
        aligning = recipe.align > 0 and any(example.twin for example in examples)
        outputs, states = learner(sentences, sources, aligning)
        targets = target_rows(examples, self.labels, learner.device)
        loss = sum(self._labelling(logits, targets, examples) for logits in outputs)
        if aligning:
            # The sentence as written is the teacher: only its twin's vectors are pulled.
            _, twins = learner([example.twin or example.words for example in examples], sources, True)
            loss = loss + recipe.align * (1 - functional.cosine_similarity(twins, states.detach())).mean()
        return torch.as_tensor(loss)

    def _labelling(self, logits: Tensor, targets: Tensor, examples: Sequence[Example]) -> Tensor:
        recipe = self.recipe
        if (transitions := self.learner.transitions) is not None:
            labels = np.concatenate([example.targets for example in examples])
            loss = crf_loss(logits, transitions, labels, [len(example.words) for example in examples])
            if not (recipe.focal_gamma or recipe.class_weights):
                return loss
            by_label = logits.reshape(-1, self.labels, 2).logsumexp(dim=2)
            return loss + classification_loss(by_label, targets, self.label_weights, recipe.focal_gamma)
        if not recipe.switch_cost:
            return classification_loss(logits, targets, self.label_weights, recipe.focal_gamma)
        # With the prior added here, logits learn likelihoods, which hold for any set of languages. A second
        # loss among a few labels teaches the odds between languages that the full softmax finds unlikely.
        logits = logits + self.log_prior
        absent = (torch.rand_like(logits) > SAMPLED_NEGATIVES / self.labels) & (targets == 0)
        few = logits.masked_fill(absent, FORBIDDEN)
        return sum(classification_loss(x, targets, self.label_weights, recipe.focal_gamma) for x in (logits, few))  # type: ignore[return-value]
