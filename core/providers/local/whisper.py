"""Converts a Whisper checkpoint for CTranslate2 without PyTorch."""

import json
from pathlib import Path
from typing import Any

from ctranslate2.specs import WhisperSpec
from tokenizers import Tokenizer

from diglot.core.providers.local.weights import fill_linear, fill_norm, quantized_table, tensor

_SECONDS_A_TIMESTAMP = 0.02


def whisper_spec(checkpoint: Path) -> Any:
    config = json.loads((checkpoint / "config.json").read_bytes())
    if config.get("model_type") != "whisper":
        raise ValueError(f"its type is {config.get('model_type')}")
    weights = checkpoint / "model.safetensors"
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill_stack(spec.encoder, weights, "model.encoder")
    _fill_stack(spec.decoder, weights, "model.decoder")
    for name in ("conv1", "conv2"):
        convolution = getattr(spec.encoder, name)
        convolution.weight = tensor(weights, f"model.encoder.{name}.weight")
        convolution.bias = tensor(weights, f"model.encoder.{name}.bias")
    size, width = config["vocab_size"], config["d_model"]
    table = quantized_table(weights, "model.decoder.embed_tokens.weight", size, width)
    for layer in (spec.decoder.embeddings, spec.decoder.projection):
        layer.weight, layer.weight_scale = table
    spec.register_vocabulary(_tokens(checkpoint, size))

    generation = json.loads((checkpoint / "generation_config.json").read_bytes())
    spec.config.suppress_ids = generation.get("suppress_tokens", [])
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens", [])
    spec.config.alignment_heads = generation["alignment_heads"]  # They give the words' times.
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize()  # The table is then saved once.
    return spec


def _fill_stack(stack: Any, weights: Path, name: str) -> None:
    stack.position_encodings.encodings = tensor(weights, f"{name}.embed_positions.weight")
    fill_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for number, layer in enumerate(stack.layer):
        block = f"{name}.layers.{number}"
        _fill_attention(layer.self_attention, weights, f"{block}.self_attn", "q k v", "out")
        if hasattr(layer, "attention"):
            _fill_attention(layer.attention, weights, f"{block}.encoder_attn", "q", "k v", "out")
        fill_linear(layer.ffn.linear_0, weights, f"{block}.fc1")
        fill_linear(layer.ffn.linear_1, weights, f"{block}.fc2")
        fill_norm(layer.ffn.layer_norm, weights, f"{block}.final_layer_norm")


def _fill_attention(attention: Any, weights: Path, name: str, *groups: str) -> None:
    for linear, group in zip(attention.linear, groups, strict=True):
        parts = (f"{name}.{part}_proj" for part in group.split())
        fill_linear(linear, weights, *parts, unbiased=f"{name}.k_proj")
    fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _tokens(checkpoint: Path, size: int) -> list[str]:
    """Returns the vocabulary. An older tokenizer leaves out the timestamps at its end."""
    ids = Tokenizer.from_file(str(checkpoint / "tokenizer.json")).get_vocab()
    timestamps = (f"<|{step * _SECONDS_A_TIMESTAMP:.2f}|>" for step in range(size - len(ids)))
    return [*sorted(ids, key=ids.__getitem__), *timestamps]
