"""The sample world's queries with their expected answers (docs/model/queries.md 3)."""
import json
import subprocess

from harness import HAMLET


def expected_queries():
    lines = subprocess.run(["zstd", "-dc", HAMLET / "queries.jsonl.zst"], capture_output=True, check=True).stdout
    return [json.loads(line) for line in lines.splitlines()]
