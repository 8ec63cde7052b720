"""Merge an adapter into its base and write the result as int8 ONNX.

This runs as a child process, so that PyTorch's memory is gone when it ends:

    python -m detente.models.compiling BASE_FOLDER ADAPTER_FOLDER OUT_FOLDER
"""

import io
import shutil
import sys
from pathlib import Path

import onnx
import torch

from detente.models.adapter import PRUNING
from detente.models.blocks import load_narrowing
from detente.models.network import PairNetwork, finished_network
from detente.models.quantizing import quantize
from detente.models.runtime import GRAPH, PRUNED_GRAPH


def compile_adapter(base_folder: Path, adapter_folder: Path, out: Path) -> None:
    network = finished_network(base_folder, adapter_folder)
    whole = save_as_int8(_export(network), base_folder, out)
    if (adapter_folder / PRUNING).exists():
        load_narrowing(adapter_folder / PRUNING, network.encoder)
        pruned = _export(network)
        quantize(pruned)
        _word_table(pruned).CopyFrom(_word_table(whole))  # Which now only points to its file.
        onnx.save(pruned, out / PRUNED_GRAPH, save_as_external_data=True, location="pruned-weights")


def save_as_int8(model: onnx.ModelProto, base_folder: Path, out: Path) -> onnx.ModelProto:
    quantize(model)
    # Weights in a file of their own are mapped, so only the words in use take memory.
    onnx.save(model, out / GRAPH, save_as_external_data=True, location="weights")
    shutil.copyfile(base_folder / "tokenizer.json", out / "tokenizer.json")
    return onnx.load(out / GRAPH, load_external_data=False)


def export(
    network: torch.nn.Module,
    inputs: dict[str, torch.Tensor],
    *,
    outputs: list[str],
    varying: dict[str, dict[int, str]],
) -> onnx.ModelProto:
    """`inputs` are examples, and `varying` names the axes whose length may differ from theirs."""
    with io.BytesIO() as exported:
        torch.onnx.export(
            network,
            tuple(inputs.values()),
            exported,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=varying,
            opset_version=20,
            dynamo=False,
        )
        return onnx.load_from_string(exported.getvalue())


def _export(network: PairNetwork) -> onnx.ModelProto:
    inputs = {"ids": torch.ones(2, 7, dtype=torch.long), "slots": torch.tensor([[1, 3], [2, 5]])}
    varying = {"ids": {0: "pairs", 1: "tokens"}, "slots": {0: "pairs"}}
    return export(network, inputs, outputs=["logits"], varying=varying)


def _word_table(model: onnx.ModelProto) -> onnx.TensorProto:
    table: onnx.TensorProto = max(model.graph.initializer, key=lambda tensor: tensor.dims[:1])
    return table


if __name__ == "__main__":
    compile_adapter(*map(Path, sys.argv[1:]))
