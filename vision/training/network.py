"""The face check's layers, and its file for OpenCV."""

from pathlib import Path

import onnx
import torch
from torch import nn

from vision.reader.face_check import CLASSES, POSE_VALUES
from vision.reader.pyramid import PATCH_PIXELS

# Planes in and out, kernel, stride and padding: from 40 pixels a side down to 3.
_CONVOLUTIONS = (
    (4, 16, 4, 2, 1),
    (16, 32, 3, 2, 1),
    (32, 32, 3, 1, 1),
    (32, 64, 3, 2, 1),
    (64, 64, 3, 1, 1),
    (64, 64, 3, 1, 0),
)
# About the size that training leaves a convolution's weights at, which the learning rate is made for.
_USUAL_WEIGHT = 0.1


def build_network() -> nn.Sequential:
    layers = []
    for planes_in, planes, kernel, stride, padding in _CONVOLUTIONS:
        layers += [
            nn.Conv2d(planes_in, planes, kernel, stride, padding, bias=False),
            nn.BatchNorm2d(planes),
            nn.ReLU(),
        ]
    head = [nn.Flatten(), nn.Linear(64 * 9, 160), nn.ReLU(), nn.Linear(160, CLASSES + POSE_VALUES)]
    return nn.Sequential(*layers, *head)


@torch.no_grad()  # type: ignore[untyped-decorator]
def load_weights(network: nn.Sequential, path: Path, planes: torch.Tensor) -> None:
    """Makes the network answer as an exported one does.

    The export folds each normalisation into its convolution. They are parted again by how `planes` spread.
    """
    graph = onnx.load(path).graph
    values = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    stored = ([values[name] for name in node.input[1:]] for node in graph.node if len(node.input) == 3)
    for layer in network.eval():
        if isinstance(layer, nn.Conv2d):
            weight, bias = next(stored)
            scale = weight.square().mean(dim=(1, 2, 3)).sqrt() / _USUAL_WEIGHT + 1e-9
            layer.weight.copy_(weight / scale[:, None, None, None])
        elif isinstance(layer, nn.BatchNorm2d):
            layer.running_mean.copy_(planes.mean(dim=(0, 2, 3)))
            layer.running_var.copy_(planes.var(dim=(0, 2, 3)))
            layer.weight.copy_(scale * (layer.running_var + layer.eps).sqrt())
            layer.bias.copy_(scale * layer.running_mean + bias)
        elif isinstance(layer, nn.Linear):
            layer.load_state_dict(dict(zip(("weight", "bias"), next(stored), strict=True)))
        planes = layer(planes)
    network.train()


def export(network: nn.Sequential, path: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 4, PATCH_PIXELS, PATCH_PIXELS),),
        path,
        input_names=["patches"],
        output_names=["predictions"],
        dynamic_axes={"patches": {0: "count"}, "predictions": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )
