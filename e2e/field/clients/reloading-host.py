"""Edits, breaks and mends a server behind `tap --watch`, with the client of mcp 1.x or 2.x. Prints what it saw as JSON."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import mcp
from mcp.client.stdio import stdio_client

entry, path = json.loads(sys.argv[1]), Path(sys.argv[2])
source = path.read_text()
changed = asyncio.Event()


async def on_message(message):
    if getattr(getattr(message, "root", message), "method", None) == "notifications/tools/list_changed":
        changed.set()


async def follow(stream):
    async for _ in stream:
        changed.set()


@asynccontextmanager
async def connected():
    transport = stdio_client(mcp.StdioServerParameters(**entry))
    if hasattr(mcp, "Client"):
        async with mcp.Client(transport) as client, client.listen(tools_list_changed=True) as stream:
            following = asyncio.create_task(follow(stream))
            yield client
            following.cancel()
    else:
        async with transport as streams, mcp.ClientSession(*streams, message_handler=on_message) as session:
            await session.initialize()
            yield session


async def greet(client):
    try:
        return (await client.call_tool("greet", {})).content[0].text
    except Exception as error:
        return str(error)


async def save_and_greet(client, text, expected):
    path.write_text(text)
    while expected not in (answer := await greet(client)):
        await asyncio.sleep(0.1)
    return answer


async def tools_after_change(client):
    await changed.wait()
    changed.clear()
    return [tool.name for tool in (await client.list_tools()).tools]


async def main():
    async with connected() as client:
        await client.list_tools()
        seen = {"first": await greet(client)}
        seen["edited"] = await save_and_greet(client, source.replace("Hello", "Hi").replace("# @", "@"), "Hi")
        seen["added"] = await tools_after_change(client)
        seen["broken"] = await save_and_greet(client, source.replace("greet():", "greet("), "SyntaxError")
        seen["mended"] = await save_and_greet(client, source, "Hello")
        seen["removed"] = await tools_after_change(client)
    print(json.dumps(seen))


asyncio.run(main())
