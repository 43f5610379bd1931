import { DEFAULT_ACCENT, type GameSpec } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { onDemand } from '../common/on-demand.ts';
import type { GameView } from './game-view.ts';

type ViewParts<Spec extends GameSpec> = Pick<GameView<Spec>, 'RoomView'> &
  Partial<Omit<GameView<Spec>, 'id' | 'title' | 'accent' | 'tagline' | 'howToPlay' | 'modes'>>;

const ONLY_MODE = { title: 'Play', detail: 'Start a game of your own.' };

const DefaultPlayPage = onDemand(() => import('./default-play-page.tsx'));

function Monogram({ title }: { title: string }): ReactNode {
  return (
    <svg viewBox="0 0 320 240" aria-hidden="true">
      <rect width="320" height="240" fill="var(--night)" />
      <circle
        cx="160"
        cy="120"
        r="84"
        fill="none"
        stroke="var(--accent)"
        strokeWidth="8"
        strokeDasharray="0 22"
        strokeLinecap="round"
      />
      <text
        x="160"
        y="152"
        fill="var(--accent)"
        fontFamily="var(--font-display)"
        fontSize="90"
        textAnchor="middle"
      >
        {[...title][0]}
      </text>
    </svg>
  );
}

/**
 * A game's view, with types inferred from its spec. Only `RoomView` is required. The result has lost those types: the
 * app finds a view by a snapshot's `game`, so each view only ever gets its own game's snapshots.
 */
export function defineView<Spec extends GameSpec>(spec: Spec, parts: ViewParts<Spec>): GameView;
export function defineView(spec: GameSpec, parts: ViewParts<GameSpec>): GameView {
  const { id, title, accent = DEFAULT_ACCENT, tagline = '', howToPlay, modes = [ONLY_MODE] } = spec;
  return {
    id,
    title,
    accent,
    tagline,
    howToPlay: howToPlay ?? { aim: tagline || 'This game has no instructions.', controls: [] },
    modes,
    Artwork: () => <Monogram title={title} />,
    describeRoom: () => 'Standard rules',
    PlayPage: DefaultPlayPage,
    ...parts,
  };
}
