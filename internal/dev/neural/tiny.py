"""Writes the tiny models of testdata/neural, with seeded weights, and what transformers makes of texts.json under each.

    python internal/dev/neural/tiny.py testdata/neural

It needs torch and transformers. Between them, the models have each kind of tokenizer, weights and positions that widl supports.
"""

import json
import sys
from pathlib import Path

import torch
from expect import expected_lines
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, trainers
from transformers import LlamaConfig, LlamaForCausalLM

SPECIAL = ["<unk>", "<s>", "</s>"]
LLAMA3_PIECES = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"


def over_bytes(texts: list[str], first: pre_tokenizers.PreTokenizer, is_llama3: bool) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE(ignore_merges=is_llama3))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([first, pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=not is_llama3)])
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(texts, trainers.BpeTrainer(vocab_size=500, special_tokens=SPECIAL, initial_alphabet=alphabet))
    return tokenizer


def over_characters(texts: list[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>", fuse_unk=True, byte_fallback=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    special = SPECIAL + [f"<0x{byte:02X}>" for byte in range(256)]
    in_ascii = [text for text in texts if text.isascii()]
    tokenizer.train_from_iterator(in_ascii, trainers.BpeTrainer(vocab_size=500, special_tokens=special))
    # SentencePiece learns within words, and then reads a text whole.
    document = json.loads(tokenizer.to_str())
    document["pre_tokenizer"], document["added_tokens"] = None, document["added_tokens"][: len(SPECIAL)]
    tokenizer = Tokenizer.from_str(json.dumps(document))
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    return tokenizer


def write(folder: Path, texts: list[str], tokenizer: Tokenizer, dtype: torch.dtype, shard: str, **settings: object) -> None:
    torch.manual_seed(1)
    sizes = {"vocab_size": tokenizer.get_vocab_size(), "num_hidden_layers": 2, "max_position_embeddings": 256}
    model = LlamaForCausalLM(LlamaConfig(initializer_range=0.3, **sizes, **settings))
    for name, weights in model.named_parameters():
        if "norm" in name:
            torch.nn.init.uniform_(weights, 0.5, 1.5)
    model.to(dtype).save_pretrained(folder, max_shard_size=shard)
    (folder / "generation_config.json").unlink()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    folder.with_suffix(".jsonl").write_text(expected_lines(str(folder), texts))


def main(folder: Path) -> None:
    texts = json.loads((folder / "texts.json").read_text())
    write(
        folder / "smol", texts, over_bytes(texts, pre_tokenizers.Digits(individual_digits=True), False), torch.bfloat16, "1GB",
        hidden_size=48, intermediate_size=70, num_attention_heads=4, num_key_value_heads=2, tie_word_embeddings=True,
    )  # fmt: skip
    write(
        folder / "llama2", texts, over_characters(texts), torch.float32, "50KB",
        hidden_size=16, intermediate_size=34, num_attention_heads=2,
    )  # fmt: skip
    rope = {"rope_type": "llama3", "rope_theta": 500.0, "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0}
    write(
        folder / "llama3", texts, over_bytes(texts, pre_tokenizers.Split(Regex(LLAMA3_PIECES), "isolated"), True), torch.float16, "1GB",
        hidden_size=24, intermediate_size=40, num_attention_heads=3, num_key_value_heads=1, head_dim=16, tie_word_embeddings=True,
        rope_parameters={**rope, "original_max_position_embeddings": 64}, eos_token_id=[2, 0],
    )  # fmt: skip


if __name__ == "__main__":
    main(Path(sys.argv[1]))
