"""The yardstick for `move_cost`: FastAPI sends to four sockets, with no rules or storage."""

import sys
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, WebSocket

app = FastAPI()
rooms = defaultdict(list)


@app.websocket("/ws/{room}/{size}")
async def relay(socket: WebSocket, room: int, size: int):
    await socket.accept()
    rooms[room].append(socket)
    frame = '{"type":"state"'.ljust(size)
    async for _ in socket.iter_text():
        for member in rooms[room]:
            await member.send_text(frame)


if __name__ == "__main__":
    uvicorn.run(
        app,
        port=int(sys.argv[1]),
        log_level="error",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
    )
