"""Reads a checkpoint's weights into CTranslate2's layers one by one, and so in little memory."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

_ROWS_AT_ONCE = 8192


def tensor(weights: Path, name: str, rows: slice = slice(None)) -> Any:
    # Whatever has been read of an open file counts as this process's memory.
    with safe_open(weights, "numpy") as file:
        return file.get_slice(name)[rows].astype(np.float32)


def quantized(matrix: Any) -> tuple[Any, Any]:
    """Returns the matrix in eight bits, and the scale of each row."""
    scale = 127 / np.abs(matrix).max(axis=1).clip(min=1e-6)
    return np.rint(matrix * scale[:, None]).astype(np.int8), scale


def quantized_table(weights: Path, name: str, size: int, width: int) -> tuple[Any, Any]:
    """Quantizes a vocabulary's table in parts. CTranslate2 would hold all of it three times."""
    table, scale = np.empty((size, width), np.int8), np.empty(size, np.float32)
    for start in range(0, size, _ROWS_AT_ONCE):
        rows = slice(start, min(size, start + _ROWS_AT_ONCE))
        table[rows], scale[rows] = quantized(tensor(weights, name, rows))
    return table, scale


def fill_linear(linear: Any, weights: Path, *names: str, unbiased: str = "") -> None:
    """Fills one layer from several, since CTranslate2 fuses those that read the same input."""
    matrices = {name: tensor(weights, f"{name}.weight") for name in names}
    linear.weight, linear.weight_scale = quantized(np.concatenate(list(matrices.values())))
    biases = [
        np.zeros(len(matrix), np.float32) if name == unbiased else tensor(weights, f"{name}.bias")
        for name, matrix in matrices.items()
    ]
    linear.bias = np.concatenate(biases)


def fill_norm(norm: Any, weights: Path, name: str) -> None:
    norm.gamma = tensor(weights, f"{name}.weight")
    norm.beta = tensor(weights, f"{name}.bias")
