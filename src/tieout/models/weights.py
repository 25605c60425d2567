"""Finds a local model's GGUF file, downloading and converting it the first time."""

import json
import mmap
import os
import sys
from pathlib import Path
from typing import Any

import gguf
import httpx
import numpy as np
from filelock import FileLock
from huggingface_hub import hf_hub_download, list_repo_files
from huggingface_hub.constants import HF_HOME
from huggingface_hub.errors import HFValidationError
from tqdm import tqdm

from tieout.errors import Stopped

_Type = gguf.GGMLQuantizationType
_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def gguf_file(source: str) -> Path:
    """`source` is a GGUF file, a hub repository, or a file in one (owner/name/file.gguf)."""
    if (path := Path(source).expanduser()).is_file():
        return path
    owner, name, file = [*source.split("/", 2), "", ""][:3]
    if not owner or owner in (".", "..", "~") or name.endswith(".gguf") or not name:
        raise Stopped(f"There is no file {source}. After local/ give a GGUF file or a hub repository (owner/name).")
    # Beside the hub's own cache, so that every TIEOUT_HOME shares one copy.
    target = Path(HF_HOME, "tieout", source.replace("/", "--").removesuffix(".gguf") + ".gguf")
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            try:
                if not target.exists():
                    _fetch(f"{owner}/{name}", file, target)
            except (httpx.HTTPError, HFValidationError, OSError) as error:
                cause = str(error).splitlines()[0]
                raise Stopped(f"{source} could not be downloaded: {cause}\nTry again, or use --model none.") from error
    return target


def _fetch(repository: str, file: str, target: Path) -> None:
    files = list_repo_files(repository)
    ready = [name for name in files if name.endswith(".gguf") and "mmproj" not in name and "-of-" not in name]
    partial = target.with_suffix(".part")
    partial.unlink(missing_ok=True)
    if file or ready:
        chosen = file or min(ready, key=lambda name: ("q4_k_m" not in name.lower(), "q4" not in name.lower(), name))
        os.link(Path(hf_hub_download(repository, chosen)).resolve(), partial)
    else:
        config = json.loads(Path(hf_hub_download(repository, _FILES[0])).read_text("utf-8"))
        # The conversion knows one tokenizer, and another model's would load and then write nonsense.
        if (config.get("model_type"), config.get("vocab_size")) != ("llama", 49152) or not set(_FILES) <= set(files):
            raise Stopped(
                f"{repository} has no GGUF file, and only SmolLM2 models are converted. Name a GGUF repository."
            )
        paths = [Path(hf_hub_download(repository, name)) for name in _FILES]
        _convert(paths[0].parent, partial)
    partial.replace(target)


def _convert(folder: Path, target: Path) -> None:
    config, tokenizer, chat = (json.loads((folder / name).read_text("utf-8")) for name in _FILES[:3])
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, config, tokenizer, chat["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with (folder / _FILES[3]).open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    body = 8 + int.from_bytes(data[:8], "little")
    tensors = {name: entry for name, entry in json.loads(data[8:body]).items() if name != "__metadata__"}
    for name, entry in tqdm(tensors.items(), "Preparing the model", unit=" tensors", disable=not sys.stderr.isatty()):
        if entry["dtype"] != "BF16":
            raise Stopped(f"{folder} holds {entry['dtype']} weights, and only BF16 is converted.")
        first, last = entry["data_offsets"]
        halves = np.frombuffer(data, np.uint16, (last - first) // 2, body + first)
        weights = (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])
        if count := heads.get(name.split(".")[-2]):  # llama.cpp pairs the rotary dimensions differently
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = _Type.F32 if weights.ndim == 1 else _Type.Q8_0 if "embed" in name else _Type.Q4_0
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe(writer: Any, config: dict[str, Any], tokenizer: dict[str, Any], template: str) -> None:
    settings = {
        "block_count": "num_hidden_layers",
        "context_length": "max_position_embeddings",
        "embedding_length": "hidden_size",
        "feed_forward_length": "intermediate_size",
        "head_count": "num_attention_heads",
        "head_count_kv": "num_key_value_heads",
        "rope_freq_base": "rope_theta",
        "layer_norm_rms_eps": "rms_norm_eps",
        "bos_token_id": "bos_token_id",
        "eos_token_id": "eos_token_id",
    }
    for theirs, ours in settings.items():
        getattr(writer, f"add_{theirs}")(config[ours])
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    control = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in control else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_add_bos_token(False)
    writer.add_chat_template(template)
