# Goes for the best prize, and for a cheaper one while it is losing.
# Ideas: work out what each number wins on average, less its cost.
# Does being careful pay? Luck is large here, so test with --matches 500.
import json
import sys

GUESSES = 20  # only this many count for the score
CAREFUL_BELOW = -25  # dollars


def choose(view):
    if view["guesses"] >= GUESSES:
        return {"type": "exit"}
    number = 3 if view["score"] < CAREFUL_BELOW else 5
    return {"type": "guess", "number": number}


for line in sys.stdin:
    snapshot = json.loads(line)
    print(json.dumps(choose(snapshot["view"])), flush=True)
