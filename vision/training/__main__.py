"""Renders scenes and trains the face check on them."""

from pathlib import Path

import click
import cv2
import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch.nn import functional
from tqdm import tqdm

from vision.reader.face_check import CLASSES, MODEL, NO_FACE, VEILED, network_input
from vision.reader.pips import Floats
from vision.training.network import build_network, export, load_weights
from vision.training.record import describe_run, load_record, save_record
from vision.training.samples import NOT_PLAIN, make_samples

_SCENES_PER_FILE = 500
_BATCH = 192
# The highest learning rate: from nothing, and from a model that should keep what it knows.
_RATE, _RESUMED_RATE = 4e-3, 1.3e-3
_STEPS_PER_DRAFT = 500
# Most samples are plainly no face, and teach little. Of those whose last loss was below this, one in so
# many is drawn, and counts for them all.
_EASY_LOSS, _ONE_EASY_IN = 0.003, 5
# Offset, angle, lean, skew and size, scaled so that the errors which matter weigh alike.
_POSE_WEIGHTS = (8.0, 8.0, 0.7, 0.7, 5.0, 5.0, 8.0, 8.0, 5.0)
# Of the two yes-or-no answers after them: tilted, and a side.
_FLAG_WEIGHTS = (0.4, 0.6)


@click.command()
@click.argument("cache", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scenes", type=click.IntRange(_SCENES_PER_FILE), default=28_000, show_default=True)
@click.option("--steps", type=click.IntRange(10), default=32_000, show_default=True)
@click.option("--bfloat16", is_flag=True, help="Twice as fast on a processor that has it, else far slower.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=MODEL)
@click.option("--resume", is_flag=True, help="Start from the model at --out, and not from nothing.")
def main(cache: Path, scenes: int, steps: int, bfloat16: bool, out: Path, resume: bool) -> None:
    """Trains the face check, and records how beside it.

    CACHE keeps each commit's rendered samples, and the model so far as draft.onnx.
    """
    run = describe_run({"scenes": scenes, "steps": steps, "bfloat16": bfloat16})
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    patches, targets = _samples(cache / run.commit, scenes)
    network, earlier = build_network(), load_record(out) if resume else None
    if resume:
        load_weights(network, out, torch.from_numpy(network_input(patches[:: len(patches) // 2000])))
    rate = _RESUMED_RATE if resume else _RATE
    _train(network, patches, targets, steps, rate, bfloat16, cache / "draft.onnx")
    export(network, out)
    save_record(run, out, earlier)


def _samples(cache: Path, scenes: int) -> tuple[NDArray[np.uint8], Floats]:
    cache.mkdir(parents=True, exist_ok=True)
    files = []
    for first in tqdm(range(0, scenes, _SCENES_PER_FILE), "rendering"):
        path = cache / f"{first}.npz"
        if not path.exists():
            patches, targets = make_samples(range(first, first + _SCENES_PER_FILE))
            np.savez(path, patches=patches, targets=targets)
        files.append(np.load(path))
    return np.concatenate([file["patches"] for file in files]), np.concatenate(
        [file["targets"] for file in files]
    )


def _varied(rng: Generator, patches: NDArray[np.uint8], targets: Floats) -> tuple[Floats, Floats]:
    """Mirrors, turns and recolours a batch, with its poses to match."""
    if rng.random() < 0.5:
        patches = patches[:, ::-1]
        targets[:, [2, 4, 6, 8]] *= -1
    if rng.random() < 0.5:
        patches = patches[:, :, ::-1]
        targets[:, [1, 4, 5, 8]] *= -1
    if rng.random() < 0.5:
        patches = patches.transpose(0, 2, 1, 3)
        targets = targets[:, [0, 2, 1, 3, 4, 6, 5, 7, 8, 9, 10, 11]]
        targets[:, [4, 7]] *= -1
    rows = np.ascontiguousarray(patches).reshape(len(patches), -1, 3)
    for part in np.array_split(rows, 8):
        colourfulness = rng.uniform(0.65, 1.2)
        mix = np.eye(3)[rng.permutation(3)] * colourfulness + (1 - colourfulness) / 3
        curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.25)) * 255).round().astype(np.uint8)
        part[:] = cv2.LUT(cv2.transform(part, mix * np.minimum(rng.normal(1, 0.05, (3, 1)), 1)), curve)
    return network_input(rows.reshape(patches.shape)), targets


def _train(
    network: torch.nn.Sequential,
    patches: NDArray[np.uint8],
    targets: Floats,
    steps: int,
    rate: float,
    bfloat16: bool,
    draft: Path,
) -> None:
    rng = np.random.default_rng(steps)
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    progress, recent = tqdm(range(steps), "training", mininterval=10), np.zeros(2)
    stands_for = np.ones(len(patches), np.float32)
    for step in progress:
        batch = rng.integers(len(patches), size=_BATCH * _ONE_EASY_IN * 2)
        batch = batch[rng.random(len(batch)) * stands_for[batch] < 1][:_BATCH]
        planes, wanted = map(torch.from_numpy, _varied(rng, patches[batch], targets[batch]))
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            features = network[:-1](planes.contiguous(memory_format=torch.channels_last))
        answers = network[-1](features.float())
        labels = wanted[:, 0].long()
        logs = functional.log_softmax(answers[:, :CLASSES], dim=1)
        logs = torch.column_stack([logs, torch.logaddexp(logs[:, NO_FACE], logs[:, VEILED])])
        losses = functional.nll_loss(logs, labels, reduction="none")
        class_loss = (losses * torch.from_numpy(stands_for[batch])).mean()
        stands_for[batch] = np.where((labels == NO_FACE) & (losses < _EASY_LOSS), _ONE_EASY_IN, 1)
        posed = (labels != NO_FACE) & (labels != NOT_PLAIN)
        poses, true_poses = answers[posed, CLASSES:], wanted[posed, 1:]
        errors = (poses - true_poses)[:, :-2] * torch.tensor(_POSE_WEIGHTS)
        pose_loss = functional.smooth_l1_loss(errors, torch.zeros_like(errors), beta=0.3)
        pose_loss += functional.binary_cross_entropy_with_logits(
            poses[:, -2:], true_poses[:, -2:], torch.tensor(_FLAG_WEIGHTS)
        )
        optimiser.zero_grad()
        (class_loss + pose_loss).backward()
        optimiser.step()
        schedule.step()
        recent += (np.array([class_loss.item(), pose_loss.item()]) - recent) / 200
        progress.set_postfix(classes=recent[0], pose=recent[1], refresh=False)
        if step % _STEPS_PER_DRAFT == 0:
            export(network, draft)
            network.train()


if __name__ == "__main__":
    main()
