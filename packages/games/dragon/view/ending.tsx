import {
  displayFont,
  fillDisk,
  membersOf,
  useRoomState,
  useSnapshot,
  type SnapshotSource,
} from 'fairground/view';
import { useEffect, useRef, type ReactNode } from 'react';
import {
  EGG_COUNT,
  type DragonSnapshot,
  type DragonStage,
  type DragonView,
  type EggReport,
} from '../spec.ts';
import styles from './ending.module.css';
import { Figure } from './figure.tsx';
import { paintChart } from './render/chart.ts';
import { clockTime, secondsIn } from './render/clock.ts';
import { write } from './render/drawing.ts';
import { eggShapes, EMPTY_SHELL, type Shape } from './render/figures.ts';
import { COLORS, eggColor } from './render/palette.ts';
import { surveyTerrain } from './render/terrain.ts';

const CHART_PIXELS = 800;
const FATE_COLORS = {
  eaten: COLORS.flame,
  poisoned: COLORS.poison,
  hatched: COLORS.hatched,
  waiting: COLORS.white,
};

export function endTitle({ view, result }: DragonSnapshot): string {
  if (view.score === EGG_COUNT) return 'All twelve!';
  if (view.eggsLeft === 0) return 'No eggs left';
  return result?.reason === 'finished' ? 'Out of life' : 'Game over';
}

/** Its players had already seen the cavern. Everybody may study the daily one, so a restart counts there. */
export function isUnrankedRestart({ restarted, options }: DragonSnapshot): boolean {
  return restarted === true && options.cavern === 'random';
}

function storyOf({ fate, nest, meal, ripeAt, hatchAt }: EggReport, tick: number): [Shape[], string, string] {
  const ripeFrom = `ripe at ${clockTime(ripeAt)}`;
  switch (fate) {
    case 'eaten':
      return [eggShapes(COLORS.ripe, true), 'Eaten', `at ${clockTime(meal?.tick ?? tick)}`];
    case 'poisoned':
      return [
        eggShapes(COLORS.poison, false),
        'Poison',
        `${secondsIn(ripeAt - (meal?.tick ?? 0))} s too early`,
      ];
    case 'hatched':
      return [EMPTY_SHELL, 'Hatched', nest === undefined ? 'never found' : `at ${clockTime(hatchAt)}`];
    case 'waiting':
      return [
        eggShapes(eggColor(tick / ripeAt), tick >= ripeAt),
        nest === undefined ? 'Not found' : 'Left',
        ripeFrom,
      ];
  }
}

/** What was explored, with each egg that was found under its number. */
function RouteChart({ view, stage }: { view: DragonView; stage: DragonStage }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = CHART_PIXELS / view.width;
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.drawImage(paintChart(surveyTerrain(stage.map), view, stage, CHART_PIXELS), 0, 0);
    view.report?.forEach(({ nest, fate }, index) => {
      const found = view.nests.find(({ id }) => id === nest);
      if (!found) return;
      const place = { x: found.x * scale, y: found.y * scale };
      fillDisk(context, place, 27, FATE_COLORS[fate]);
      fillDisk(context, place, 23, COLORS.dark);
      write(context, String(index + 1), place, displayFont(26), FATE_COLORS[fate]);
    });
  }, [view, stage, scale]);
  const label = 'Chart of what was explored, with the eggs numbered';
  return (
    <canvas
      ref={canvas}
      width={CHART_PIXELS}
      height={Math.round(view.height * scale)}
      role="img"
      aria-label={label}
    />
  );
}

/** What a player should know before choosing how to go on. */
export function NextFlight({ source }: { source: SnapshotSource<DragonSnapshot> }): ReactNode {
  const state = useRoomState(source);
  const members = membersOf(state);
  const ready = members.filter((member) => member.ready).length;
  return (
    <p className={`hint ${styles.next}`}>
      {state.options.cavern === 'random' && 'A flight in the same cavern is unranked. '}
      {ready > 0 && `${ready} of ${members.length} want to fly again.`}
    </p>
  );
}

export function Ending({ source }: { source: SnapshotSource<DragonSnapshot> }): ReactNode {
  const snapshot = useSnapshot(source);
  const { view, stage } = snapshot;
  return (
    <>
      <p className={styles.tally}>
        <b>
          {view.score} of {EGG_COUNT}
        </b>{' '}
        in {clockTime(view.tick)}
        {isUnrankedRestart(snapshot) && ', unranked after a restart'}. They ripen in this order:
      </p>
      <div className={`row ${styles.report}`}>
        <ol aria-label="What became of each egg">
          {view.report?.map((egg, index) => {
            const [shapes, fate, detail] = storyOf(egg, view.tick);
            return (
              <li key={index}>
                <svg viewBox="-21 -28 42 52" aria-hidden="true">
                  <Figure shapes={shapes} />
                </svg>
                <b style={{ color: FATE_COLORS[egg.fate] }}>
                  {index + 1}. {fate}
                </b>{' '}
                <span>{detail}</span>
              </li>
            );
          })}
        </ol>
        {stage && <RouteChart view={view} stage={stage} />}
      </div>
    </>
  );
}
