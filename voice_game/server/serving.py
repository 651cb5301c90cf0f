"""Accepts connections, and announces the server if anyone else could reach it."""

import asyncio
import contextlib
import ipaddress
from collections.abc import Callable, Sequence

from voice_game.problem import Problem
from voice_game.server.address import Network, admits
from voice_game.server.connection import MAX_HEADER_BYTES, BoundedReader, Connection, Shared

MAX_CLIENTS = 32


async def serve(
    shared: Shared, host: str, port: int, allowed: Sequence[Network], warn: Callable[[str], None]
) -> None:
    clients: list[asyncio.StreamWriter] = []

    async def attend(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        assert isinstance(reader, BoundedReader)
        with (
            contextlib.closing(writer),
            contextlib.suppress(OSError, EOFError, asyncio.CancelledError),
        ):
            if not admits(allowed, writer.get_extra_info("peername")[0]):
                return
            clients.append(writer)
            if len(clients) > MAX_CLIENTS:
                # The oldest makes way, so that idle connections cannot lock the speaker out.
                clients[-MAX_CLIENTS - 1].transport.abort()
            try:
                await Connection(shared, reader, writer).run()
            finally:
                clients.remove(writer)

    def protocol() -> asyncio.Protocol:
        return asyncio.StreamReaderProtocol(BoundedReader(MAX_HEADER_BYTES), attend)

    try:
        server = await asyncio.get_running_loop().create_server(protocol, host, port)
    except OSError as error:
        advice = "Stop whatever has that port, or give another --uri."
        raise Problem(
            f"Cannot listen on {host}, port {port}: {error.strerror}. {advice}"
        ) from error
    warn(f"Listening on {host}, port {port}.")
    await announce([each.getsockname()[0] for each in server.sockets], port, bool(allowed), warn)
    await server.serve_forever()


async def announce(
    addresses: Sequence[str], port: int, guarded: bool, warn: Callable[[str], None]
) -> None:
    beyond = [found for found in map(ipaddress.ip_address, addresses) if not found.is_loopback]
    if not beyond:
        return
    if not guarded:
        warn(
            "Anyone on this network can play, erase a child's keepsakes and hear the children's "
            "names. Give --allow with Home Assistant's address to keep others out."
        )
    try:
        # Intel Macs have no build of zeroconf.
        from wyoming.zeroconf import HomeAssistantZeroconf

        own = None if beyond[0].is_unspecified else str(beyond[0])
        await HomeAssistantZeroconf(port, "voice-game", own).register_server()
    except Exception as error:
        warn(f"Cannot announce the server ({error}). Give Home Assistant its address by hand.")
