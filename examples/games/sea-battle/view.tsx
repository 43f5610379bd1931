import { useSnapshot, type ViewProps } from 'fairground/view';
import type { ReactNode } from 'react';
import './style.css';
import type { spec } from './game.ts';
import { Battle } from './parts/battle.tsx';
import { Headline } from './parts/headline.tsx';
import { Placing } from './parts/placing.tsx';

export default function View({ source, controls }: ViewProps<typeof spec>): ReactNode {
  const snapshot = useSnapshot(source);
  const { view, phase, matchId, private: own } = snapshot;
  const isPlacing = controls && own && phase === 'playing' && !view.seas[controls.seat].ready;
  // The view stays mounted for a rematch, so the key is what clears the selection and the cursor.
  return (
    <div key={matchId} className="game">
      <Headline snapshot={snapshot} seat={controls?.seat} />
      {isPlacing ? (
        <Placing fleet={own.fleet} act={controls.act} />
      ) : (
        <Battle snapshot={snapshot} controls={controls} />
      )}
    </div>
  );
}
