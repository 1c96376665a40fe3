"""The floor for importing: parses each line and looks for each name as a substring.

Usage: plain_loop.py ANSWERS NAME...    The first name is the target.
"""

import json
import sys


def main(path: str, names: list[str]) -> None:
    answers = naming_target = 0
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            text = json.loads(line)["final_answer"]
            found = [name for name in names if name in text]
            answers += 1
            naming_target += names[0] in found
    print(json.dumps({"succeeded": answers, "naming_target": naming_target}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
