"""Print one verdict a line, as JSON, for each set of `p8git.api.check` arguments on standard input.

`against_release` runs this file with each side's Python, so it uses the public API only.
"""

import json
import sys

from p8git import api

for line in sys.stdin:
    try:
        answer = json.loads(api.render(api.check(sys.argv[1], **json.loads(line)), "json"))
    except api.CannotJudge as error:
        answer = {"verdict": "error", "error": str(error)}
    except Exception as error:  # a crash is a difference too, and the other commits still count
        answer = {"verdict": "crash", "error": repr(error)}
    print(json.dumps(answer), flush=True)
