"""A web API that keeps no state: the client holds the solver, and sends it back with each reply.

POST {"game": "mastermind"} to start, and then {"state": ..., "clue": ["1122", "1,0"]}.
Run it as `python web_api.py [PORT]`, or give `application` to any WSGI server.
"""

import json
import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.simple_server import make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from keypeg import Game, Solver

MOST_BYTES = 10_000
GAMES = "mastermind", "super-mastermind", "bulls-and-cows"
STARTS = {name: Solver(Game.preset(name), time_limit=2).to_dict() for name in GAMES}


def answer(request: Any) -> dict[str, object]:
    match request:
        case {"game": str(name)} if name in STARTS:
            solver = Solver.from_dict(STARTS[name])
        case {"state": {}, "clue": [guess, reply]}:
            state = request["state"]
            # Valid data may still ask for an enormous game, or for a search with no time limit.
            if state | {"clues": []} not in STARTS.values():
                raise ValueError("this state is of no game that is played here")
            solver = Solver.from_dict(state)
            solver.observe(guess, reply)
        case _:
            raise ValueError(f"send a state and a clue, or a game: {', '.join(GAMES)}")
    return {"guess": solver.suggest(), "remaining": solver.remaining, "state": solver.to_dict()}


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    try:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if not 0 < length <= MOST_BYTES:
            raise ValueError(f"post from 1 to {MOST_BYTES} bytes of JSON")
        status, body = "200 OK", answer(json.loads(environ["wsgi.input"].read(length)))
    except (ValueError, RecursionError) as error:  # Every KeypegError is a ValueError.
        status, body = "400 Bad Request", {"error": str(error)}
    start_response(status, [("Content-Type", "application/json")])
    return [json.dumps(body).encode()]


if __name__ == "__main__":
    with make_server(
        "127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000, application
    ) as server:
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
