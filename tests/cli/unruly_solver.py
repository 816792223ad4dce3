"""A solver that is right except on medium puzzles: python unruly_solver.py FOLDER FAULT

It takes its answers from FOLDER/answers.json, and notes there each process and each line it gets.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

folder, fault = Path(sys.argv[1]), sys.argv[2]
answers = json.loads((folder / "answers.json").read_text())


def note(name, line):
    with open(folder / name, "a") as file:
        file.write(line)


def start_children():
    hidden = [{"start_new_session": True, "env": {}}] if fault == "hang" else []
    for options in {}, {"process_group": 0, "env": {}}, {"start_new_session": True}, *hidden:
        note("children", f"{subprocess.Popen(['sleep', '100'], **options).pid}\n")


note("starts", f"{os.getpid()}\n")
if fault == "none":
    start_children()
for line in sys.stdin:
    note("questions", line)
    answer = answers[json.loads(line)["difficulty"]]
    match fault if '"medium"' in line else "none":
        case "none":
            print(json.dumps(answer), end="\r\n\n")
        case "again":
            print(json.dumps(answers["easy"]))
        case "wrong":
            print(json.dumps(answer[::-1]))
        case "null":
            print("null")
        case "chatter":
            print("thinking\x1b[2J\n" + json.dumps(answer))
        case "bytes":
            os.write(1, b"\xff\xfe\x00\n")
        case "flood":
            while True:
                print("[" * 10_000, end="")
        case "exit":
            sys.exit()
        case "crash":
            sys.exit(7)
        case "signal":
            os.kill(os.getpid(), 9)
        case "orphans":
            start_children()
            sys.exit(7)
        case "hang":
            start_children()
            note("hanging", "")
            time.sleep(100)
