"""The field server on mcp 1.x, mcp 2.x or fastmcp. ../servers.ts says what it offers and which words it takes."""

import sys
from typing import Annotated

from pydantic import BaseModel, Field

if "mcp1" in sys.argv:
    from mcp.server.fastmcp import FastMCP

    mcp, address = FastMCP("field", port=0), {}
elif "mcp2" in sys.argv:
    from mcp.server import MCPServer

    mcp, address = MCPServer("field"), {"port": 0}
else:
    from fastmcp import FastMCP

    mcp, address = FastMCP("field"), {"port": 0}


class Share(BaseModel):
    quotient: int
    unit: str


@mcp.tool()
def divide(
    a: Annotated[int, Field(description="The number to divide.")],
    b: Annotated[int, Field(description="The number to divide by.")],
    unit: Annotated[str | None, Field(description="What is being counted.")] = None,
) -> Share:
    """Divides one whole number by another."""
    if "print" in sys.argv:
        print("dividing", a, flush=True)
    if "breakpoint" in sys.argv:
        breakpoint()
    return Share(quotient=a // b, unit=unit or "")


@mcp.tool()
def status() -> str:
    """Says whether the server is well."""
    return "一切正常"


@mcp.resource("note://today")
def today() -> str:
    return "今天写测试"


@mcp.prompt()
def review(topic: str) -> str:
    """Asks for a review."""
    return f"Review {topic}."


if "crash" in sys.argv:
    settings = None
    settings.get("name")

if "http" in sys.argv:
    mcp.run(transport="streamable-http", **address)
else:
    mcp.run()
