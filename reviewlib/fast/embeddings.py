"""Sentence embeddings from a small pretrained model. They need the `embeddings` extra."""

import hashlib
import os
import sqlite3
import warnings
from collections.abc import Callable
from contextlib import closing
from functools import cache as once
from typing import Any

import numpy as np
from tqdm import TqdmWarning, tqdm

from reviewlib.arguments.checking import Strings, checks
from reviewlib.arguments.texts import many_texts
from reviewlib.datasets.sources import DownloadError
from reviewlib.files import cache_folder

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# The quantised file is a quarter of the size, but its results can depend on the processor.
WEIGHTS = "onnx/model.onnx"
DIMENSIONS = 384
WINDOW = 254  # the model reads 256 tokens, two of which mark the start and the end


@checks(texts=many_texts)
def embed(texts: Strings, *, cache: bool = True) -> np.ndarray:
    """The all-MiniLM-L6-v2 embedding of each English text: a row of 384 numbers, of length one.

    The first use downloads the model, 90 MB, from the Hugging Face Hub. It runs on this machine,
    and no text is sent anywhere. A long text is read in windows of 254 tokens, which are averaged.

    Parameters
    ----------
    texts : list of str
    cache : bool, default=True
        Keep each embedding in the cache folder, under a hash of its text, and use those that are
        there. An embedding reveals much of its text, so turn this off for confidential ones.
    """
    path = cache_folder() / f"embeddings-{REVISION[:12]}.sqlite"
    if cache:
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path if cache else ":memory:", timeout=60)) as store:
            store.execute("PRAGMA synchronous = OFF")  # whatever is lost can be worked out again
            store.execute("CREATE TABLE IF NOT EXISTS embeddings (key BLOB PRIMARY KEY, row BLOB)")
            bar = tqdm(texts, "Embedding", unit=" texts", delay=3, leave=False)
            rows = b"".join(_embedding(store, text) for text in bar)
    except sqlite3.DatabaseError as error:
        raise OSError(f"Cannot use {path}: {error}. Delete it, or pass cache=False.") from error
    return np.frombuffer(rows, "<f4").reshape(len(texts), DIMENSIONS).astype(float)


def _embedding(store: sqlite3.Connection, text: str) -> bytes:
    key = hashlib.sha256(text.encode()).digest()
    if stored := store.execute("SELECT row FROM embeddings WHERE key = ?", [key]).fetchone():
        return stored[0]
    embed_one = _load_model()
    row = embed_one(text).astype("<f4").tobytes()
    with store:  # saved one by one, so an interrupted run keeps its work
        store.execute("INSERT OR REPLACE INTO embeddings VALUES (?, ?)", [key, row])
    return row


@once
def _load_model() -> Callable[[str], np.ndarray]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported
    try:
        import onnxruntime
        from tokenizers import Tokenizer

        # In a notebook the Hub's client asks for widgets, though its plain bar works as well.
        with warnings.catch_warnings(action="ignore", category=TqdmWarning):
            from huggingface_hub import hf_hub_download
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"Embeddings need {error.name}, which comes with the `embeddings` extra. In the "
            'project\'s folder, with its environment active, run: pip install -e ".[embeddings]"'
        ) from error
    try:
        vocabulary, weights = (
            hf_hub_download(MODEL, name, revision=REVISION) for name in ("tokenizer.json", WEIGHTS)
        )
    except OSError as error:
        raise DownloadError(
            f"Could not download {MODEL} (90 MB) from the Hugging Face Hub. The first use needs "
            "the network: connect and try again, or copy the folder ~/.cache/huggingface from a "
            f"machine that has the model. The Hub's client said: {error}"
        ) from error
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # on a busy machine, its threads mostly wait for each other
    tokenizer: Any = Tokenizer.from_file(vocabulary).compile()
    network = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])

    def token_vectors(window: list[int]) -> np.ndarray:
        # One window at a time and no padding, so that no text's result depends on another's.
        ids = np.array([window], dtype=np.int64)
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return network.run(None, {"input_ids": ids, **masks})[0][0]

    def embed_one(text: str) -> np.ndarray:
        start, *ids, end = tokenizer.encode(text, padding=None, truncation=None).ids
        windows = ([start, *ids[i : i + WINDOW], end] for i in range(0, len(ids) or 1, WINDOW))
        total = sum(token_vectors(window).sum(axis=0) for window in windows)
        return total / np.linalg.norm(total)

    return embed_one
