import random
import sys

BEATS = {"rock": "paper", "paper": "scissors", "scissors": "rock"}

for line in sys.stdin:
    theirs = line.strip()  # "start" in a new match, then their last move
    if theirs in BEATS:
        mine = BEATS[theirs]  # bet that they play it again
    else:
        mine = random.choice(["rock", "paper", "scissors"])
    print(mine, flush=True)
