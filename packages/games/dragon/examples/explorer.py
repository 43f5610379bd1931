# Flies to the nearest ripe egg. If it knows of none, it explores.
# Ideas: view.nests says when each egg ripens and hatches, so plan the best order.
# Breathe "fire" at hatchlings. Keep off the rock, which slows you down.
import json
import sys

CELL = 40  # pixels. Cells are numbered row by row from the top left.
COLUMNS = 100


def cell_of(thing):
    return int(thing["y"] / CELL) * COLUMNS + int(thing["x"] / CELL)


def is_rock(rock, cell):
    return int(rock[cell // 4], 16) & (8 >> cell % 4) != 0  # four cells to a hex digit


def is_unseen(view, cell):
    column, row = cell % COLUMNS // 4, cell // COLUMNS // 4  # a sector is 4 by 4 cells
    return view["explored"][row]["sectors"] & (1 << column) == 0


def find_path(start, view, rock):
    """Breadth-first search: it tries the nearest cells first."""
    eggs = [thing for thing in view["entities"] if thing["kind"] == "egg"]
    ripe = {cell_of(egg) for egg in eggs if egg["ripe"]}
    # An unripe egg is poison, so the cells round it count as tried already.
    tried = {cell_of(egg) + down * COLUMNS + across
             for egg in eggs if not egg["ripe"]
             for down in range(-2, 3) for across in range(-2, 3)}
    paths = [[start]]
    for path in paths:
        cell = path[-1]
        if cell in ripe or (not ripe and is_unseen(view, cell)):
            return path
        for step in cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS:
            if step not in tried and not is_rock(rock, step):
                tried.add(step)
                paths.append(path + [step])
    return [start]


def steer(dragon, view, rock):
    path = find_path(cell_of(dragon), view, rock)
    ahead = path[min(2, len(path) - 1)]
    dx = (ahead % COLUMNS + 0.5) * CELL - dragon["x"]
    dy = (ahead // COLUMNS + 0.5) * CELL - dragon["y"]
    keys = []
    if abs(dx) > CELL / 2:
        keys.append("left" if dx < 0 else "right")
    if abs(dy) > CELL / 2:
        keys.append("up" if dy < 0 else "down")
    return keys


for line in sys.stdin:
    snapshot = json.loads(line)
    view, rock = snapshot["view"], snapshot["stage"]["map"]["rock"]
    mine = [thing for thing in view["entities"] if thing.get("seat") == snapshot["seat"]]
    print(json.dumps(steer(mine[0], view, rock) if mine else []), flush=True)
