"""Uses `sounding mcp` through the official SDK's client, and prints what came of it.

It runs in the environment of tests/e2e/requirements.txt, with the arguments MODE COMMAND...
"""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters


async def main(mode, program, *arguments):
    server = StdioServerParameters(command=program, args=list(arguments), env=dict(os.environ))
    async with Client(server, mode=mode) as client:
        async def call(tool, **given):
            result = await client.call_tool(tool, given)
            return result.content[0].text if result.is_error else result.structured_content

        job = await call("start_run", file="exp.yaml")
        print(json.dumps({
            "revision": client.protocol_version,
            "server": client.server_info.name,
            "instructions": client.instructions,
            "tools": [tool.name for tool in (await client.list_tools()).tools],
            "followed": await call("follow_job", job=job["job"], wait_s=50),
            "run": await call("get_run"),
            "rivals": await call("brand_rivals", run="latest"),
            "mistake": await call("get_run", rnu="latest")}))


asyncio.run(main(*sys.argv[1:]))
