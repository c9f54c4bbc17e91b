"""Runs Google's robots.txt cases (github.com/google/robotstxt-spec-test) given as JSON Lines."""

import base64
import json
import sys
from pathlib import Path

from portal.net import robots
from portal.net.urls import normalise, path_of


def main(file: Path) -> None:
    cases = [json.loads(line) for line in file.read_text().splitlines()]
    agreed = 0
    for case in cases:
        content = robots.decode(base64.b64decode(case["robotstxt_base64"]))
        url = normalise(case["url"]) or "http://example.com/"
        if robots.Robots(content, case["useragent"]).allows(path_of(url)) == case["allowed"]:
            agreed += 1
        else:
            kind = "standard" if case["standard"] else "Google's own"
            print(f"{case['name']} ({kind}): {case['url']} is expected allowed={case['allowed']}")
    print(f"{agreed} of {len(cases)} cases agree")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
