"""Uses servers through the client of mcp 1.x or 2.x: one job per line of stdin, and one answer per line of stdout."""

import asyncio
import json
import logging
import os
import sys
from contextlib import asynccontextmanager
from datetime import timedelta

import mcp
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.client.sse import sse_client

logging.disable(logging.CRITICAL)
SECONDS = float(sys.argv[1])
IS_2 = hasattr(mcp, "Client")
discarded = open(os.devnull, "w")


@asynccontextmanager
async def connected(target):
    if isinstance(target, list):
        transport = stdio_client(mcp.StdioServerParameters(command=target[0], args=target[1:]), errlog=discarded)
    else:
        transport = (sse_client if target.endswith("/sse") else streamable_http_client)(target)
    if IS_2:
        async with mcp.Client(transport, read_timeout_seconds=SECONDS) as client:
            yield client
    else:
        async with transport as streams, mcp.ClientSession(*streams[:2], timedelta(seconds=SECONDS)) as session:
            await session.initialize()
            yield session


async def use(target, call, done):
    async with connected(target) as client:
        await client.list_tools()
        if call:
            await client.call_tool(call["name"], call["arguments"])
        done.set()


def innermost(error):
    return innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


async def answer(job):
    done, error = asyncio.Event(), None
    try:
        await asyncio.wait_for(use(job["target"], job.get("call"), done), SECONDS * 3)
    except BaseException as raised:
        # The client may also raise while it closes, after it has done its job.
        error = None if done.is_set() else repr(innermost(raised))[:300]
    print(json.dumps({"id": job["id"], "error": error}), flush=True)


async def main():
    running = set()
    while line := await asyncio.to_thread(sys.stdin.readline):
        running.add(asyncio.create_task(answer(json.loads(line))))


asyncio.run(main())
