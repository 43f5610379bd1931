import { distance, viewEvents, type Body } from 'fairground/game';
import type { DragonBody, DragonStage, DragonView, EggReport, Nest } from '../spec.ts';
import { EGG_RADIUS, isRipe } from './egg.ts';
import { SECTOR } from './sight.ts';
import { countEggs, flyingDragons, type Dragon, type DragonState, type Egg } from './state.ts';

type Entity = DragonView['entities'][number];

function byId(a: { id: number }, b: { id: number }): number {
  return a.id - b.id;
}

function viewBody(kind: 'hatchling' | 'fireball' | 'smoke', { id, x, y, vx, vy, radius }: Body): Entity {
  return { id, kind, x, y, vx, vy, radius };
}

function viewDragon({ id, x, y, vx, vy, radius, facing, fireAt, safeUntil }: Dragon): DragonBody {
  return { id, kind: 'dragon', seat: id, x, y, vx, vy, radius, facing, fireAt, safeUntil };
}

function viewNests(eggs: Egg[]): Nest[] {
  const nests: Nest[] = [];
  for (const { id, x, y, ripeAt, hatchAt, fate } of eggs)
    if (id !== null) nests.push({ id, x, y, ripeAt, hatchAt, fate });
  return nests.sort(byId);
}

function viewEgg(nest: Nest, tick: number): Entity {
  const { id, x, y } = nest;
  return { id, kind: 'egg', x, y, vx: 0, vy: 0, radius: EGG_RADIUS, ripe: isRipe(nest, tick) };
}

/** Even now it gives no place for an egg that was never found, which leaves something to look for next time. */
function reportEgg({ id, ripeAt, hatchAt, fate, meal }: Egg): EggReport {
  return {
    ripeAt,
    hatchAt,
    fate,
    ...(id !== null && { nest: id }),
    ...(meal && { meal: { tick: meal.tick, seat: meal.seat } }),
  };
}

export function view(state: DragonState, over: boolean): DragonView {
  const { tick, map, dragons, tuning } = state;
  const nests = viewNests(state.eggs);
  // What is near a fallen dragon stays in the view, so that the last picture shows what bit it.
  const heard = state.hatchlings.filter((hatchling) =>
    dragons.some((dragon) => distance(dragon, hatchling) <= tuning.earshot),
  );
  return {
    tick,
    width: map.columns * map.cell,
    height: map.rows * map.cell,
    score: countEggs(state, 'eaten'),
    eggsLeft: countEggs(state, 'waiting'),
    life: dragons.map(({ life }) => life),
    entities: [
      ...flyingDragons(state).map(viewDragon),
      ...state.breaths.map((breath) => viewBody(breath.kind, breath)).sort(byId),
      ...nests.filter(({ fate }) => fate === 'waiting').map((nest) => viewEgg(nest, tick)),
      ...heard.map((hatchling) => viewBody('hatchling', hatchling)),
    ],
    nests,
    explored: state.explored.map((sectors, id) => ({ id, sectors })),
    events: viewEvents(state.events),
    ...(over && { report: state.eggs.map(reportEgg) }),
  };
}

export function buildStage({ map: { columns, rows, cell, rock }, tuning }: DragonState): DragonStage {
  return {
    map: { columns, rows, cell, rock },
    sector: SECTOR,
    sight: tuning.sight,
    fullLife: tuning.life,
    rechargeTicks: tuning.rechargeTicks,
  };
}
