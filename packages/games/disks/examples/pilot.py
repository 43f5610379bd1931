import json
import math
import sys

SPEED = 260  # pixels a second
SHY = 100  # a hazard nearer than this many pixels pushes the ship away


def steer(ship, things):
    def distance(thing):
        return max(1, math.hypot(thing["x"] - ship["x"], thing["y"] - ship["y"]))

    goals = [thing for thing in things if thing["kind"] == "goal"]
    pulls = [(min(goals, key=distance), 1)] if goals else []
    for thing in things:
        if thing["kind"] == "hazard" and distance(thing) < SHY:
            pulls.append((thing, (distance(thing) - SHY) / 30))

    keys = []
    for axis, less, more in ("x", "left", "right"), ("y", "up", "down"):
        way = sum(pull * (to[axis] - ship[axis]) / distance(to) for to, pull in pulls)
        error = way * SPEED - ship["v" + axis]
        if abs(error) > SPEED / 8:
            keys.append(less if error < 0 else more)
    return keys


# It knows nothing of the walls in snapshot["stage"], which come from level 2.
for line in sys.stdin:
    snapshot = json.loads(line)
    things = snapshot["view"]["entities"]
    mine = [thing for thing in things if thing.get("seat") == snapshot["seat"]]
    print(json.dumps(steer(mine[0], things) if mine else []), flush=True)
