"""Merge an adapter into its base and write the result as int8 ONNX.

This runs as a child process, so that PyTorch's memory is gone when it ends:

    python -m detente.models.compiling BASE_FOLDER WEIGHTS OUT_FOLDER
"""

import io
import shutil
import sys
from pathlib import Path

import onnx
import torch

from detente.models.network import PairNetwork
from detente.models.quantizing import quantize
from detente.models.runtime import GRAPH


def compile_adapter(base_folder: Path, weights: Path, out: Path) -> None:
    network = PairNetwork(base_folder)
    network.from_disk(weights)
    network.merge()
    exported = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        (torch.ones(2, 7, dtype=torch.long), torch.tensor([[1, 3], [2, 5]])),
        exported,  # type: ignore[arg-type]
        input_names=["ids", "slots"],
        output_names=["logits"],
        dynamic_axes={"ids": {0: "pairs", 1: "tokens"}, "slots": {0: "pairs"}},
        opset_version=20,
        dynamo=False,
    )
    del network
    model = onnx.load_from_string(exported.getvalue())
    exported.close()
    save_as_int8(model, base_folder, out)


def save_as_int8(model: onnx.ModelProto, base_folder: Path, out: Path) -> None:
    quantize(model)
    # Weights in a file of their own are mapped, so only the words in use take memory.
    onnx.save(model, out / GRAPH, save_as_external_data=True, location="weights")
    shutil.copyfile(base_folder / "tokenizer.json", out / "tokenizer.json")


if __name__ == "__main__":
    compile_adapter(*map(Path, sys.argv[1:]))
