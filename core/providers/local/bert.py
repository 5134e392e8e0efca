"""Converts a multilingual BERT for CTranslate2 without PyTorch, and in little memory."""

import json
from pathlib import Path
from typing import Any

from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from ctranslate2.specs.common_spec import EmbeddingsMerge
from sentencepiece import SentencePieceProcessor

from diglot.core.providers.local.weights import fill_linear, fill_norm, quantized_table, tensor

_WORDS = "embeddings.word_embeddings.weight"


def bert_spec(checkpoint: Path, vocabulary: Path) -> Any:
    config = json.loads((checkpoint / "config.json").read_bytes())
    if config.get("model_type") != "bert":
        raise ValueError(f"its type is {config.get('model_type')}")
    weights = checkpoint / "model.safetensors"
    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    words, kinds = encoder.embeddings
    size, width = config["vocab_size"], config["hidden_size"]
    words.weight, words.weight_scale = quantized_table(weights, _WORDS, size, width)
    kinds.weight = tensor(weights, "embeddings.token_type_embeddings.weight")
    encoder.position_encodings.encodings = tensor(weights, "embeddings.position_embeddings.weight")
    fill_norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        block, (inputs, output) = f"encoder.layer.{number}", layer.self_attention.linear
        parts = (f"{block}.attention.self.{part}" for part in ("query", "key", "value"))
        fill_linear(inputs, weights, *parts)
        fill_linear(output, weights, f"{block}.attention.output.dense")
        fill_norm(layer.self_attention.layer_norm, weights, f"{block}.attention.output.LayerNorm")
        fill_linear(layer.ffn.linear_0, weights, f"{block}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, weights, f"{block}.output.dense")
        fill_norm(layer.ffn.layer_norm, weights, f"{block}.output.LayerNorm")
    spec = TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(_tokens(vocabulary, size))
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.validate()
    return spec


def _tokens(vocabulary: Path, size: int) -> list[str]:
    """Returns the tokens in XLM-R's order, with four special ones in place of three."""
    pieces = SentencePieceProcessor(model_file=str(vocabulary))
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *map(pieces.id_to_piece, range(3, len(pieces)))]
    return tokens + [f"<unused{number}>" for number in range(len(tokens), size)]
