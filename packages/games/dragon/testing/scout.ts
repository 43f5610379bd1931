import { distance, type Point } from '@fairground/engine';
import type { Body, Key } from '@fairground/protocol';
import type { DragonStage, DragonView } from '../spec.ts';
import { centreOf, stepsTo, UNREACHED } from '../rules/rock.ts';
import { Navigator } from './pilot.ts';

/** It turns to fight a hatchling within this many pixels. */
const FIGHTING_RANGE = 300;

/** Plays as a newcomer would, from the view alone: it explores, eats what it sees to be ripe, and fights back. */
class Scout {
  private readonly navigator: Navigator;
  private goal: Point | undefined;

  constructor(readonly stage: DragonStage) {
    this.navigator = new Navigator(stage.map);
  }

  keys(view: DragonView, seat: number): Key[] {
    const { navigator } = this;
    const dragon = view.entities.find(({ id }) => id === seat);
    if (dragon?.kind !== 'dragon') return [];
    const foe = view.entities.find(
      (body) => body.kind === 'hatchling' && distance(body, dragon) < FIGHTING_RANGE,
    );
    if (foe && view.tick >= dragon.fireAt) return [foe.x < dragon.x ? 'left' : 'right', 'fire'];

    const [egg] = view.nests.filter(({ fate }) => fate === 'waiting').sort((a, b) => a.hatchAt - b.hatchAt);
    const isRipe = egg !== undefined && egg.ripeAt <= view.tick;
    const goal = isRipe ? undefined : this.unexplored(view, dragon);
    if (goal) return navigator.keysTo(dragon, goal);
    return egg ? navigator.keysToEat(dragon, egg, isRipe) : [];
  }

  private unexplored({ explored }: DragonView, dragon: Body) {
    const { air } = this.navigator;
    const { sector } = this.stage;
    const isSeen = ({ x, y }: Point) =>
      ((explored[Math.floor(y / sector)]?.sectors ?? 0) >> Math.floor(x / sector)) & 1;
    if (this.goal && !isSeen(this.goal)) return this.goal;
    let fewest = UNREACHED;
    this.goal = undefined;
    stepsTo(air, [this.navigator.cellNear(dragon)]).forEach((steps, cell) => {
      if (steps < fewest && !isSeen(centreOf(air, cell))) [fewest, this.goal] = [steps, centreOf(air, cell)];
    });
    return this.goal;
  }
}

const scouts: Scout[] = [];

/** Keeps one scout for each seat, for as long as the cavern stays the same. */
export function scout(view: DragonView, stage: DragonStage, seat: number) {
  if (view.tick === 0 || scouts[seat]?.stage.map.rock !== stage.map.rock) scouts[seat] = new Scout(stage);
  return scouts[seat].keys(view, seat);
}
