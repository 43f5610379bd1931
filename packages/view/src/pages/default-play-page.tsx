import type { ReactNode } from 'react';
import type { PlayPageProps } from './game-view.ts';
import { ModePicker } from './mode-picker.tsx';

/** For a game with no play page of its own. */
export default function DefaultPlayPage({ gameView }: PlayPageProps): ReactNode {
  return <ModePicker gameView={gameView} modes={[...gameView.modes]} />;
}
