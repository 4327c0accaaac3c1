"""An MCP server on stdio that misbehaves as the JSON file in its argument says.

Beside that file it notes its processes (`.pids`) and each message that it gets (`.heard`).
"""

import json
import os
import signal
import sys
import time

FILE = sys.argv[1]
with open(FILE) as source:  # noqa: PTH123  It starts many times, and pathlib is slow to import.
    HOW = json.load(source)
FAULT, ERA = HOW.get("fault"), HOW.get("era", "modern")
ECHO = {
    "name": "echo",
    "description": HOW.get("description", "Repeat a text"),
    "inputSchema": {"properties": {"text": {"type": "string"}}, "required": ["text"]},
    "annotations": {"readOnlyHint": True, "destructiveHint": False},
}


def note(kind, line):
    with open(f"{FILE}.{kind}", "a") as file:  # noqa: PTH123
        print(line, file=file)


def send(**message):
    if FAULT == "noise":
        os.write(1, b'Listening\n\xff\n[1]\n{"level": "info"}\n{"jsonrpc": "2.0", "id": []}\n...')
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def opening(method):
    if (method, ERA) == ("server/discover", "modern"):
        return {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}
    if method == "initialize" and ERA != "modern":
        send(id="p", method="ping")
        send(id="r", method="roots/list")
        return {"protocolVersion": HOW.get("version", "2024-11-05"), "capabilities": {}}
    if ERA == "fragile":
        sys.exit("expected initialize")
    return None


def page(params):
    if FAULT == "endless":
        return {"tools": [], "nextCursor": "more"}
    if "cursor" not in params:
        return {"tools": [], "nextCursor": ""}
    return {"tools": 7 if FAULT == "malformed" else HOW.get("tools", [ECHO])}


def call(params):
    text = params["arguments"].get("text", "")
    if text == "die":
        sys.exit("out of cheese")
    if text == "garbled":
        send(id=None, error={"code": -32700, "message": "Parse error"})
    if text in ("hang", "garbled"):
        return "nothing"
    if text == "twice" and "requestState" not in params:
        return {"resultType": "input_required", "requestState": "s"}
    if text == "env":
        text = json.dumps([dict(os.environ), sys.argv[2:]])
        print(text, file=sys.stderr, flush=True)
    text = "x" * 6_000_000 if text == "flood" else text
    return HOW.get("result", {"content": [{"type": "text", "text": text}]})


def serve():
    for line in sys.stdin:
        note("heard", line.strip())
        message = json.loads(line)
        if "id" not in message and FAULT == "fussy":
            time.sleep(0.1)
            send(id=None, error={"code": -32600, "message": "No id"})
        if "id" in message and "method" in message and FAULT != "silent":
            method, params = message["method"], message["params"]
            answer = {"tools/list": page, "tools/call": call}.get(method)
            result = answer(params) if answer else opening(method)
            if result is None and ERA != "deaf":
                send(id=message["id"], error={"code": -32601, "message": "Method not found"})
            elif isinstance(result, dict):
                send(id=message["id"], result=result)


if HOW.get("stubborn"):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
if HOW.get("child"):
    if not (child := os.fork()):
        time.sleep(300)
        os._exit(0)
    note("pids", child)
note("pids", os.getpid())
if FAULT == "crash":
    sys.exit(f"bad key {os.environ.get('API_KEY')}")
time.sleep(HOW.get("delay", 0))
serve()
time.sleep(300 if HOW.get("stubborn") else 0)
