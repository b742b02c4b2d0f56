"""Averages a resumed model's weights with those that it started from.

Resumed training learns the new renders at some cost on real photos. Halfway keeps most of both.
"""

import hashlib
from pathlib import Path

import click
import onnx
from onnx.numpy_helper import from_array, to_array

from vision.training.record import describe_run, load_record, save_record

_MODEL = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("model", type=_MODEL)
@click.argument("start", type=_MODEL)
def main(model: Path, start: Path) -> None:
    """Replaces MODEL by its average with START, and records that beside it."""
    run = describe_run({"averaged_with": hashlib.sha256(start.read_bytes()).hexdigest()})
    network = onnx.load(model)
    for own, other in zip(network.graph.initializer, onnx.load(start).graph.initializer, strict=True):
        own.CopyFrom(from_array((to_array(own) + to_array(other)) / 2, own.name))
    onnx.save(network, model)
    save_record(run, model, load_record(model))


if __name__ == "__main__":
    main()
