"""A process that answers the server's calls one at a time, a line of JSON each way."""

import json
import os
import sys
import threading
from queue import SimpleQueue

from pips_logic.web.bridge import answer


def main() -> None:
    calls: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    while True:
        print(json.dumps(answer(*json.loads(calls.get()))), flush=True)


def _listen(calls: SimpleQueue[str]) -> None:
    """The input closes when the server ends, however it ends, and a search must not outlive it."""
    for line in sys.stdin:
        calls.put(line)
    os._exit(0)


if __name__ == "__main__":
    main()
