"""Merge the tagger's adapter into its base and write the result as int8 ONNX.

Like `detente.models.compiling`, and with the same arguments, this runs as a child process.
"""

import io
import sys
from pathlib import Path

import onnx
import torch

from detente.models.compiling import save_as_int8
from detente.models.tagging.network import Outputs, TaggerNetwork


def compile_tagger(base_folder: Path, weights: Path, out: Path) -> None:
    network = TaggerNetwork(base_folder)
    network.from_disk(weights)
    network.merge()
    exported = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        (torch.ones(1, 7, dtype=torch.long),),
        exported,  # type: ignore[arg-type]
        input_names=["ids"],
        output_names=list(Outputs._fields),
        dynamic_axes={"ids": {1: "tokens"}},
        opset_version=20,
        dynamo=False,
    )
    save_as_int8(onnx.load_from_string(exported.getvalue()), base_folder, out)


if __name__ == "__main__":
    compile_tagger(*map(Path, sys.argv[1:]))
