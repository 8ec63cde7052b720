"""Merge the tagger's adapter into its base and write the result as int8 ONNX.

Like `detente.models.compiling`, and with the same arguments, this runs as a child process.
"""

import sys
from pathlib import Path

import torch

from detente.models.adapter import WEIGHTS
from detente.models.compiling import export, save_as_int8
from detente.models.tagging.network import Outputs, TaggerNetwork


def compile_tagger(base_folder: Path, adapter_folder: Path, out: Path) -> None:
    network = TaggerNetwork(base_folder)
    network.from_disk(adapter_folder / WEIGHTS)
    network.merge()
    inputs, varying = {"ids": torch.ones(1, 7, dtype=torch.long)}, {"ids": {1: "tokens"}}
    model = export(network.eval(), inputs, outputs=list(Outputs._fields), varying=varying)
    save_as_int8(model, base_folder, out)


if __name__ == "__main__":
    compile_tagger(*map(Path, sys.argv[1:]))
