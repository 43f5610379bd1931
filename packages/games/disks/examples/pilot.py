# The nearest goal pulls the ship, and hazards that are close push it away.
# Ideas: it gets stuck behind the walls in stage.walls, so fly round them.
# Use vx and vy to see where a hazard will be. Five quick goals let you smash them.
import json
import math
import sys

SPEED = 260  # pixels a second
SHY = 100  # a hazard nearer than this many pixels pushes the ship away


def distance(a, b):
    dx, dy = b["x"] - a["x"], b["y"] - a["y"]
    return max(1, math.sqrt(dx * dx + dy * dy))


def steer(ship, things):
    goals = [thing for thing in things if thing["kind"] == "goal"]
    nearest = min(goals, key=lambda goal: distance(ship, goal), default=None)

    # Add up the pulls and pushes, to get the velocity that we want.
    want_x = want_y = 0
    for thing in things:
        gap = distance(ship, thing)
        pull = SPEED if thing is nearest else 0
        if thing["kind"] == "hazard" and gap < SHY:
            pull = SPEED * (gap - SHY) / 30  # negative, so it pushes
        want_x += pull * (thing["x"] - ship["x"]) / gap
        want_y += pull * (thing["y"] - ship["y"]) / gap

    keys = []
    if abs(want_x - ship["vx"]) > SPEED / 8:
        keys.append("left" if want_x < ship["vx"] else "right")
    if abs(want_y - ship["vy"]) > SPEED / 8:
        keys.append("up" if want_y < ship["vy"] else "down")
    return keys


for line in sys.stdin:
    snapshot = json.loads(line)
    things = snapshot["view"]["entities"]
    mine = [thing for thing in things if thing.get("seat") == snapshot["seat"]]
    print(json.dumps(steer(mine[0], things) if mine else []), flush=True)
