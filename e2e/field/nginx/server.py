"""A server on mcp 1.x with its default Host guard: /mcp, /sse, and the same server mounted at /mounted/."""

import uvicorn
from mcp.server.fastmcp import FastMCP
from starlette.routing import Mount

mcp = FastMCP("notes")


@mcp.tool()
def status() -> str:
    """Says whether the server is well."""
    return "well"


app = mcp.streamable_http_app()
app.router.routes += [*mcp.sse_app().routes, Mount("/mounted", app=mcp.session_manager.handle_request)]
uvicorn.run(app, host="127.0.0.1", port=0, access_log=False, timeout_graceful_shutdown=1)
