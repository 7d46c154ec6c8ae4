#!/usr/bin/env python3
"""Start the Firefox at $FIREFOX_PATH for Playwright, and relay its WebDriver BiDi connection.

Playwright sets the colour scheme of every new context with a command that Firefox 153 does not know, and
fails. The relay replaces that command, and forwards every other message unchanged.
"""

import asyncio
import json
import os
import sys
from functools import partial

from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection, serve

UNSUPPORTED_METHOD, NO_OP_METHOD = "emulation.setMediaFeaturesOverride", "session.status"
READY_PREFIX = "WebDriver BiDi listening on "  # Playwright reads the address from this line


async def relay_messages(firefox_url: str, playwright: ServerConnection) -> None:
    async with connect(f"{firefox_url}/session", max_size=None, ping_interval=None, proxy=None) as firefox:

        async def forward_responses() -> None:
            async for message in firefox:
                await playwright.send(message)

        task = asyncio.create_task(forward_responses())
        async for message in playwright:
            command = json.loads(message)
            if command["method"] == UNSUPPORTED_METHOD:
                command["method"] = NO_OP_METHOD
            await firefox.send(json.dumps(command))
        task.cancel()


async def main() -> None:
    process = await asyncio.create_subprocess_exec(
        os.environ["FIREFOX_PATH"], *sys.argv[1:], stderr=asyncio.subprocess.PIPE
    )
    assert process.stderr is not None
    async for encoded_line in process.stderr:
        line = encoded_line.decode(errors="replace").strip()
        if line.startswith(READY_PREFIX):
            handler = partial(relay_messages, line.removeprefix(READY_PREFIX))
            # Like Firefox, refuse a connection that has an Origin header, which any web page would send.
            server = await serve(handler, "127.0.0.1", 0, origins=[None], max_size=None, ping_interval=None)
            line = f"{READY_PREFIX}ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        print(line, file=sys.stderr, flush=True)


if __name__ == "__main__":
    asyncio.run(main())
