"""Joins a room and plays one round of coins: python coins_bot.py CODE [HOST:PORT]"""

import json
import sys

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect


def choose(pile: int) -> int:
    """Leaves a multiple of four, from which the other player cannot win."""
    return pile % 4 or 1


def play(socket: ClientConnection) -> str:
    answered = None
    played = False
    while True:
        message = json.loads(socket.recv())
        if message["type"] == "error":
            sys.exit(message["message"])
        if message["type"] == "removed":
            sys.exit("I was removed from the room.")
        if message["type"] != "room":
            continue
        if message["kind"] != "coins":
            return "I can only play coins."
        # Whoever joins between two rounds is first shown the end of the one before.
        played = played or message["status"] == "playing"
        if played and message["status"] == "finished":
            return "I won." if message["you"] in message["winners"] else "I lost."
        # A snapshot can come again for the same turn, as when a spectator enters.
        if message["to_move"] == message["you"] and message["turn"] != answered:
            answered = message["turn"]
            action = {"kind": "take", "count": choose(message["game"]["pile"])}
            socket.send(json.dumps({"type": "move", "turn": answered, "action": action}))


def main(code: str, server: str = "localhost:7275") -> None:
    try:
        with connect(f"ws://{server}/v1/ws", proxy=None) as socket:
            socket.send(json.dumps({"type": "join", "room": code, "name": "Python bot"}))
            print(play(socket))
            socket.send(json.dumps({"type": "leave"}))
    except (OSError, WebSocketException) as error:
        sys.exit(f"No connection to {server}: {error}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
