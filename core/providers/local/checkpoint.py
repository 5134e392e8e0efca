"""Converts a T5 checkpoint for CTranslate2 without PyTorch."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from safetensors import SafetensorError, safe_open
from sentencepiece import SentencePieceProcessor

from diglot.core.base.home import data_folder
from diglot.core.base.messages import _
from diglot.core.providers.base import FatalError, Progress
from diglot.core.providers.local.hub import download

VOCABULARY = "spiece.model"
_ACTIVATIONS = {"relu": Activation.RELU, "gated-gelu": Activation.GELUTanh}
_EMBEDDINGS = ("shared.weight", "decoder.embed_tokens.weight", "encoder.embed_tokens.weight")

Tensors = Callable[[str], Any]


def converted(model: str, progress: Progress) -> Path:
    """Returns the converted model's folder, made on first use.

    `model` is a folder or a hub name.
    """
    local = Path(model).expanduser()
    try:
        stamps = sorted(
            (str(path.resolve()), path.stat().st_mtime_ns) for path in local.glob("*.safetensors")
        )
        digest = hashlib.sha256(repr(stamps or model).encode()).hexdigest()[:12]
        folder = data_folder() / "models" / f"{local.name}-{digest}"
        if not folder.exists():
            checkpoint = local if local.is_dir() else download(model, VOCABULARY, progress)
            progress(_("Converting {model}", model=model), None)
            _convert(checkpoint, folder)
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise FatalError(
            _(
                "{model} cannot be used ({why}). The offline provider takes a T5 with "
                "config.json, spiece.model and float32 or float16 weights in safetensors.",
                model=model,
                why=error,
            )
        ) from error
    return folder


def _convert(checkpoint: Path, folder: Path) -> None:
    config = _read_config(checkpoint)
    vocabulary = SentencePieceProcessor(model_file=str(checkpoint / VOCABULARY))
    with ExitStack() as stack:
        paths = sorted(checkpoint.glob("*.safetensors"))
        files = [stack.enter_context(safe_open(path, "numpy")) for path in paths]
        holders = {name: file for file in files for name in file.keys()}  # noqa: SIM118
        embeddings = next((name for name in _EMBEDDINGS if name in holders), None)
        if embeddings is None:
            raise ValueError(_("it has no T5 weights"))
        spec = _spec(config, lambda name: holders[name].get_tensor(name), embeddings)
    tokens = [vocabulary.id_to_piece(number) for number in range(len(vocabulary))]
    tokens += [f"<unused{number}>" for number in range(len(tokens), config["vocab_size"])]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = tokens[config.get("pad_token_id", 0)]
    spec.config.eos_token = tokens[config.get("eos_token_id", 1)]
    spec.config.unk_token = tokens[vocabulary.unk_id()]
    spec.config.decoder_start_token = tokens[config.get("decoder_start_token_id", 0)]
    spec.validate()
    spec.optimize(quantization="int8")
    save_converted(spec, folder, checkpoint / VOCABULARY)


def save_converted(spec: Any, folder: Path, *files: Path) -> None:
    """Saves a model with copies of these files. The folder appears whole, or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (partial := Path(scratch, "model")).mkdir()
        spec.save(str(partial))
        for file in files:
            shutil.copyfile(file, partial / file.name)
        try:
            partial.rename(folder)
        except OSError:
            if not folder.exists():  # Otherwise another process was quicker.
                raise


def _read_config(checkpoint: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((checkpoint / "config.json").read_bytes())
    if config.get("model_type") not in ("t5", "mt5"):
        raise ValueError(_("its type is {kind}", kind=config.get("model_type")))
    return config


def _spec(config: dict[str, Any], tensor: Tensors, embeddings: str) -> Any:
    feed_forward = config.get("feed_forward_proj", "relu")
    spec = TransformerSpec.from_config(
        (config["num_layers"], config.get("num_decoder_layers") or config["num_layers"]),
        config["num_heads"],
        activation=_ACTIVATIONS[feed_forward],
        ffn_glu=feed_forward.startswith("gated"),
        relative_attention_bias=True,
        rms_norm=True,
    )
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = tensor(embeddings)
    if config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True)):
        spec.decoder.projection.weight = spec.decoder.embeddings.weight
        spec.decoder.scale_outputs = config["d_model"] ** -0.5
    else:
        spec.decoder.projection.weight = tensor("lm_head.weight")
    distance = np.int32(config.get("relative_attention_max_distance", 128))
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = False
        stack.layer_norm.gamma = tensor(f"{side}.final_layer_norm.weight")
        bias = tensor(f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight")
        for number, layer in enumerate(stack.layer):
            layer.self_attention.relative_attention_bias = bias
            layer.self_attention.relative_attention_max_distance = distance
            _fill_layer(layer, tensor, f"{side}.block.{number}.layer")
    return spec


def _fill_layer(layer: Any, tensor: Tensors, block: str) -> None:
    # CTranslate2 fuses the projections that read the same input.
    attentions: list[tuple[Any, str, tuple[str, ...]]] = [
        (layer.self_attention, "SelfAttention", ("qkv", "o"))
    ]
    if hasattr(layer, "attention"):
        attentions.append((layer.attention, "EncDecAttention", ("q", "kv", "o")))
    for place, (attention, name, groups) in enumerate(attentions):
        attention.queries_scale = 1.0
        attention.layer_norm.gamma = tensor(f"{block}.{place}.layer_norm.weight")
        for linear, group in zip(attention.linear, groups, strict=True):
            parts = [tensor(f"{block}.{place}.{name}.{part}.weight") for part in group]
            linear.weight = np.concatenate(parts)
    last = f"{block}.{len(attentions)}"
    layer.ffn.layer_norm.gamma = tensor(f"{last}.layer_norm.weight")
    gated = hasattr(layer.ffn, "linear_0_noact")
    inputs = {"linear_0": "wi_0", "linear_0_noact": "wi_1"} if gated else {"linear_0": "wi"}
    for ours, theirs in (inputs | {"linear_1": "wo"}).items():
        getattr(layer.ffn, ours).weight = tensor(f"{last}.DenseReluDense.{theirs}.weight")
