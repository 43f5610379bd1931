# Stays still, turns to the nearest rock or saucer, and fires a little ahead of it.
# Ideas: shoot first at what is coming towards you. Look across the edges too.
# Dodge with "up", or jump with "special" when a hit is certain.
import json
import math
import sys

SHOT_SPEED = 490  # pixels a second
AIMED = 0.12  # radians: about half of what the ship turns between two snapshots


def distance(a, b):
    dx, dy = b["x"] - a["x"], b["y"] - a["y"]
    return math.sqrt(dx * dx + dy * dy)


def steer(ship, things, just_fired):
    targets = [thing for thing in things if thing["kind"] in ("rock", "saucer")]
    if not targets:
        return []
    target = min(targets, key=lambda thing: distance(ship, thing))

    # Aim at where it will be when the shot arrives.
    seconds = distance(ship, target) / SHOT_SPEED
    dx = target["x"] + target["vx"] * seconds - ship["x"]
    dy = target["y"] + target["vy"] * seconds - ship["y"]
    turn = math.atan2(dy, dx) - ship["angle"]
    if turn < -math.pi:
        turn += 2 * math.pi  # the other way round is shorter

    keys = []
    if abs(turn) > AIMED:
        keys.append("left" if turn < 0 else "right")
    if abs(turn) < 2 * AIMED and not just_fired:  # one shot a press, so let go in between
        keys.append("fire")
    return keys


keys = []
for line in sys.stdin:
    snapshot = json.loads(line)
    things = snapshot["view"]["entities"]
    mine = [t for t in things if t["kind"] == "ship" and t["seat"] == snapshot["seat"]]
    keys = steer(mine[0], things, "fire" in keys) if mine else []
    print(json.dumps(keys), flush=True)
