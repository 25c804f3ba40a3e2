"""An engine for test_movement.py: datprobe batch, behind the misbehaviour that the first argument names."""
import json
import os
import subprocess
import sys
import time

FAULT = sys.argv[1]
AT = 10  # The id of the query at which a fault that happens once does.
model = subprocess.Popen(["datprobe", "batch", "--strict", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def places_of(answer):
    return [place for place in (answer.get("start"), *answer.get("steps", ())) if place]


def lines_for(query, answer):
    once = query["id"] == AT
    if FAULT == "dies" and once:
        sys.exit(3)
    if FAULT == "hangs" and once:
        with open("pids", "w") as pids:
            print(os.getpid(), model.pid, subprocess.Popen(["sleep", "600"], start_new_session=True).pid, file=pids)
        time.sleep(600)
    if FAULT == "positions":
        return [{"steps": [{"Position": step["position"]} for step in answer["steps"]]}]
    if FAULT == "results":
        return [{"steps": [{"result": step["result"]} for step in answer["steps"]]}]
    if FAULT == "centre":
        for place in places_of(answer):
            place["position"][2] += 0.475
    if FAULT == "unsupported" and query["op"] != "walk":
        return [{"unsupported": True}]
    if FAULT == "nan" and once:
        answer["steps"][0]["position"][0] = float("nan")
    if FAULT == "blank" and once:
        return [{"id": AT}]
    if FAULT == "logs":
        return [{"level": "info", "msg": "working"}, {"level": "warn", "error": "slow"},
                answer | {"id": float(query["id"]), "error": ""}]
    if FAULT == "contact":
        for step in answer["steps"]:
            step["contact"] = not step["contact"]
    if FAULT == "error" and once:
        return [{"error": "null reference"}]
    if FAULT in ("twice", "twice_unnumbered") and query["id"] >= AT:
        return 2 * [answer if FAULT == "twice" else {key: answer[key] for key in answer if key != "id"}]
    return [answer]


if FAULT == "chatty":
    print("loading... " * 50_000, flush=True)  # More than a pipe holds, before it reads anything.
for line in sys.stdin:
    if FAULT == "records":
        with open("asked.jsonl", "a") as asked:
            asked.write(line)
    print(line.replace(',"perfect_clip"', "") if FAULT == "no_clip" else line, end="", file=model.stdin, flush=True)
    text = "".join(json.dumps(item) + "\n" for item in lines_for(json.loads(line), json.loads(model.stdout.readline())))
    print("[info] {working}\n\n" + text if FAULT == "chatty" else text, end="", flush=True)
