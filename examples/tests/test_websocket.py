"""The kit's side of RFC 6455, against a server that sends the bytes it is given."""

import base64
import hashlib
import re
import socket

import pytest
from classroom import PATIENCE

HEAD = (
    "HTTP/1.1 101 Switching\r\nupgrade: WebSocket\r\nConnection: x, upgrade\r\nSec-WebSocket-Accept: {}\r\n"
)


def shake_hands(school, head=HEAD):
    listener = school.enter_context(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(PATIENCE)
    bot = school.bot("return 1", f"practise(choose, '127.0.0.1:{listener.getsockname()[1]}', 'coins')")
    connection = school.enter_context(listener.accept()[0])
    connection.settimeout(PATIENCE)
    key = re.search(rb"Key: (\S+)", connection.recv(4096))[1]
    accept = base64.b64encode(hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest())  # noqa: S324
    connection.sendall(f"{head.format(accept.decode())}\r\n".encode())
    return bot, connection


def frames(connection):
    """The opcode and payload of each short frame, until the kit hangs up."""
    with connection.makefile("rb") as stream:
        while head := stream.read(6):
            payload = stream.read(head[1] & 0x7F)
            yield head[0] & 0x0F, bytes(byte ^ head[2 + at % 4] for at, byte in enumerate(payload))


@pytest.mark.parametrize(
    "head",
    [
        HEAD.replace("{}", "x{}"),
        HEAD.replace("Sec-WebSocket-Accept", "Other"),
        HEAD.replace("WebSocket\r", "h2c\r"),
        HEAD.replace("x, upgrade", "close"),
        HEAD + "Sec-WebSocket-Extensions: permessage-deflate\r\n",
        HEAD + "Sec-WebSocket-Protocol: chat\r\n",
    ],
)
def test_nothing_is_sent_after_a_wrong_handshake(school, head):
    bot, connection = shake_hands(school, head)
    assert list(frames(connection)) == []
    bot.says("not a Parlor server")


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (b"\x88\x02\x03\xf4", 1012),
        (b"\x88\x00", 1000),
        (b"\x88\x02\x03\xed", 1002),
        (b"\x81\x80mask", 1002),
        (b"\xc1\x00", 1002),
        (b"\x83\x00", 1002),
        (b"\x80\x00", 1002),
        (b"\x01\x00\x81\x00", 1002),
        (b"\x09\x00", 1002),
        (b"\x82\x00", 1003),
        (b"\x81\x01\xff", 1007),
        (b"\x81\x7f" + (1 << 40).to_bytes(8, "big"), 1009),
    ],
)
def test_a_close_or_a_broken_frame_is_answered_with_a_close(school, sent, code):
    bot, connection = shake_hands(school)
    connection.sendall(b"\x89\x02hi" + sent)
    assert list(frames(connection))[1:] == [(10, b"hi"), (8, code.to_bytes(2, "big"))]
    assert bot.ends() == 1 and "Traceback" not in bot.output
