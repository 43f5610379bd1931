# Counts what the other throws after each move, and beats the likeliest.
# Ideas: some opponents react to YOUR last move, so count what follows that too.
# Let old throws count for less. If you keep losing, change your plan.
import sys

MOVES = ["rock", "paper", "scissors"]  # each beats the one before it

counts = [[0, 0, 0] for _ in MOVES]  # counts[a][b]: how often they threw b after a
before = None

for line in sys.stdin:
    word = line.strip()  # "start" in a new match, then their last move, or "none"
    if word == "start":
        counts = [[0, 0, 0] for _ in MOVES]
    if word not in MOVES:
        before = None
        print("rock", flush=True)
        continue

    last = MOVES.index(word)
    if before is not None:
        counts[before][last] += 1
    before = last

    guess = last  # with nothing to go on, bet that they throw it again
    for move in range(3):
        if counts[last][move] > counts[last][guess]:
            guess = move
    print(MOVES[(guess + 1) % 3], flush=True)
