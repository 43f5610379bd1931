import type { ReactNode } from 'react';
import styles from './game-frame.module.css';
import { accentOf, type GameView } from './game-view.ts';
import { HelpButton } from './how-to-play.tsx';

interface GameFrameProps {
  gameView: GameView;
  subtitle: ReactNode;
  /** Between the title and the buttons. */
  aside?: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}

/** A game's page: its accent colour, its title bar and the help button. */
export function GameFrame({ gameView, subtitle, aside, tools, children }: GameFrameProps): ReactNode {
  return (
    <div className="stack" style={accentOf(gameView)}>
      <title>{`${gameView.title} · Fairground`}</title>
      <div className={styles.bar} data-aside={!!aside}>
        <div className={styles.title}>
          <h1>{gameView.title}</h1>
          <p className="soft">{subtitle}</p>
        </div>
        {aside}
        <div className="row">
          <HelpButton gameView={gameView} />
          {tools}
        </div>
      </div>
      {children}
    </div>
  );
}
