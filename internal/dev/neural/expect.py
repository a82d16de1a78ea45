"""Prints what transformers makes of some texts, which the tests of internal/scoring/neural compare with.

    python expect.py MODEL testdata/neural/texts.json > expected.jsonl

MODEL is a folder or a name on the hub. It needs torch and transformers.
"""

import json
import math
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM


def expected_lines(name: str, texts: list[str]) -> str:
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    path = f"{name}/tokenizer.json" if Path(name).is_dir() else hf_hub_download(name, "tokenizer.json")
    tokenizer = Tokenizer.from_file(path)
    lines = []
    for text in texts:
        tokens = tokenizer.encode(text, add_special_tokens=False).ids
        with torch.no_grad():
            logs = model(torch.tensor([[model.config.bos_token_id, *tokens]])).logits[0].log_softmax(-1)
        log10 = [round(float(logs[at, token]) / math.log(10), 4) for at, token in enumerate(tokens)]
        lines.append(json.dumps({"text": text, "tokens": tokens, "log10": log10}, separators=(",", ":")) + "\n")
    return "".join(lines)


if __name__ == "__main__":
    sys.stdout.write(expected_lines(sys.argv[1], json.loads(Path(sys.argv[2]).read_text())))
