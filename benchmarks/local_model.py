"""Serves a small real model with llama.cpp, on loopback: python -m benchmarks.local_model

Its publisher gives safetensors, so they are converted to GGUF here, once.
"""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LARGER = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
HOME = Path(sys.prefix) / "llama"
CONTEXT = 8192


def server_program():
    """One on the PATH comes first: a build for this processor is over twice as fast as conda-forge's."""
    return shutil.which("llama-server") or shutil.which("llama-server", path=str(HOME / "bin"))


def tensors_in(path):
    """numpy has no bfloat16, which is the upper half of a float32."""
    data = np.memmap(path, mode="r")
    size = int.from_bytes(data[:8], "little")
    for name, entry in json.loads(bytes(data[8 : 8 + size])).items():
        if name != "__metadata__":
            start, end = (8 + size + offset for offset in entry["data_offsets"])
            yield name, (data[start:end].view("<u2").astype("<u4") << 16).view("<f4").reshape(entry["shape"])


def add_tokenizer(writer, model, config):
    tokenizer, settings = (
        json.loads(Path(hf_hub_download(model, name)).read_text())
        for name in ("tokenizer.json", "tokenizer_config.json")
    )
    tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    special = {each["content"] for each in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    writer.add_token_merges(
        [each if isinstance(each, str) else " ".join(each) for each in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def converted(model):
    path = HOME / f"{model.partition('/')[2].lower().removesuffix('-instruct')}-q8.gguf"
    if path.exists():
        return path
    HOME.mkdir(exist_ok=True)
    config = json.loads(Path(hf_hub_download(model, "config.json")).read_text())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(path.with_suffix(".part"), "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    add_tokenizer(writer, model, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in tensors_in(hf_hub_download(model, "model.safetensors")):
        if count := heads.get(name.split(".")[-2]):
            # The two formats pair a head's dimensions differently for the rotary embedding.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quants.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path.with_suffix(".part").rename(path)


def is_ready(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    with suppress(OSError), closing(connection):
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


@contextmanager
def serving(model=MODEL, threads=2, temperature=0.8, slots=1):
    """Yields the server's URL."""
    weights = converted(model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} -c {CONTEXT} -np {slots} -t {threads} --temp {temperature}".split()
    with subprocess.Popen(
        [server_program(), "-m", weights, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            while not is_ready(port):
                if server.poll() is not None:
                    raise RuntimeError(f"llama-server ended with status {server.returncode}")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


if __name__ == "__main__":
    with serving() as url, suppress(KeyboardInterrupt):
        print(f"--model {MODEL} --model-url {url}", flush=True)
        while True:
            time.sleep(60)
