"""A server with no SDK, which leaves the encoding of its streams to Python, as a first attempt does."""

import json
import sys

RESULTS = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "weather", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "weather", "description": "查询天气", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": "北京晴"}]},
    "ping": {},
}

for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request:
        continue
    result = RESULTS.get(request["method"])
    reply = {"error": {"code": -32601, "message": "No such method"}} if result is None else {"result": result}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}, ensure_ascii=False), flush=True)
