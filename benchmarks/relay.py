"""The yardstick for `move_cost`: FastAPI sends to four sockets, with no rules or storage."""

import sys
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, WebSocket

app = FastAPI()
rooms = defaultdict(list)


@app.websocket("/ws/{room}/{kind}/{size}")
async def relay(socket: WebSocket, room: int, kind: str, size: int):
    await socket.accept()
    rooms[room, kind].append(socket)
    frame = f'{{"type":"{kind}"'.ljust(size)
    async for _ in socket.iter_text():
        for member in rooms[room, kind]:
            await member.send_text(frame)


if __name__ == "__main__":
    uvicorn.run(
        app,
        port=int(sys.argv[1]),
        log_level="error",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
    )
