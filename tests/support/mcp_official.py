"""A server on the official package: on stdio or, given a listening socket's number, on HTTP."""

import socket
import sys
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from pydantic import BaseModel, Field

server = MCPServer("official")


class Stop(BaseModel):
    place: str
    minutes: int | None = None


@server.tool()
def plan_trip(
    stops: list[Stop], by: Annotated[str, Field(json_schema_extra={"x-mcp-header": "By"})]
) -> str:
    """Plan a trip."""
    return f"{by}: " + ", ".join(f"{stop.place} {stop.minutes}" for stop in stops)


@server.tool()
def whoami(ctx: Context) -> str:
    """Say which token came with the call."""
    return "You sent " + ctx.request_context.request.headers["authorization"].split()[-1]


if sys.argv[1:]:
    config = uvicorn.Config(server.streamable_http_app(), log_level="error")
    uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
else:
    server.run()
