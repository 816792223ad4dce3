"""A process that answers the server's calls one at a time, a line of JSON each way."""

import json
import sys

from pips_logic.web.bridge import answer


def main() -> None:
    for line in sys.stdin:
        print(json.dumps(answer(*json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
