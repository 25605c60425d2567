"""Text to vectors, on this machine."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tieout.errors import DataError
from tieout.language import HAN

MAX_TOKENS = 256
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")  # the fastest first


class Embedder:
    """A sentence-transformers model exported to ONNX: a folder, or a repository on the Hugging Face hub."""

    def __init__(self, name: str) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        self._tokenizer = Tokenizer.from_file(_locate(name, ("tokenizer.json",)))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = 1  # texts are short, so a thread for each text is faster
        self._session = onnxruntime.InferenceSession(_locate(name, _WEIGHTS), options, ["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]

    def reads(self, text: str) -> bool:
        """False for Chinese under an English model, whose vectors would only say that it is Chinese."""
        return not HAN.search(text) or "[UNK]" not in self._tokenizer.encode("营业额与净利润").tokens

    def __call__(self, text: str) -> NDArray[np.float32]:
        """One text at a time: in a batch, a quantised model's vectors depend on their neighbours."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector), dtype=np.float32)


load = cache(Embedder)


def _locate(model: str, candidates: tuple[str, ...]) -> str:
    """The first of the files that the model has. The hub is asked only if none is on disk."""
    import httpx
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError, RemoteEntryNotFoundError

    folder = Path(model).expanduser()
    try:
        for name in candidates:
            path = str(folder / name) if folder.is_dir() else try_to_load_from_cache(model, name)
            if isinstance(path, str) and Path(path).is_file():
                return path
        for name in () if folder.is_dir() else candidates:
            try:
                return hf_hub_download(model, name)
            except RemoteEntryNotFoundError:
                continue
    except (OSError, httpx.HTTPError, HFValidationError) as error:
        raise DataError(f"could not get the embedder '{model}': {error}") from error
    raise DataError(f"the embedder '{model}' has no {' or '.join(candidates)}. Choose a model exported to ONNX.")
