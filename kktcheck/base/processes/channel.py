"""Whole messages over a socket pair.

A multiprocessing pipe would block for ever on a half-written message; here every wait has a limit.
"""

import pickle
import socket
import struct
from typing import Any

_HEADER = struct.Struct("!Q")
_CHUNK = 1 << 18


class Channel:
    def __init__(self, end: socket.socket) -> None:
        self.end = end
        self._buffer = bytearray()

    def send(self, message: object, seconds: float | None = None) -> None:
        body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        self.end.settimeout(seconds)
        self.end.sendall(_HEADER.pack(len(body)) + body)

    def fill(self, seconds: float | None = None) -> bool:
        """Wait for more bytes and say whether any came. Raises EOFError when the other end has closed."""
        self.end.settimeout(seconds)
        try:
            chunk = self.end.recv(_CHUNK)
        except (TimeoutError, BlockingIOError):
            return False
        except ConnectionError:
            chunk = b""
        if not chunk:
            raise EOFError
        self._buffer += chunk
        return True

    def take(self) -> Any | None:
        """The next message, or None when it has not arrived whole."""
        if len(self._buffer) < _HEADER.size:
            return None
        end = _HEADER.size + _HEADER.unpack_from(self._buffer)[0]
        if len(self._buffer) < end:
            return None
        body = self._buffer[_HEADER.size : end]
        del self._buffer[:end]
        return pickle.loads(body)

    def close(self) -> None:
        self.end.close()
