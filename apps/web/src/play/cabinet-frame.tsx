import type { ReactNode } from 'react';
import { accentOf, type Cabinet } from '../games/cabinet.ts';
import styles from './cabinet-frame.module.css';
import { HelpButton } from './how-to-play.tsx';

interface CabinetFrameProps {
  cabinet: Cabinet;
  subtitle: ReactNode;
  /** Between the title and the buttons. */
  aside?: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}

/** A game's page: its accent colour, its title bar and the help button. */
export function CabinetFrame({ cabinet, subtitle, aside, tools, children }: CabinetFrameProps): ReactNode {
  return (
    <div className="stack" style={accentOf(cabinet)}>
      <title>{`${cabinet.title} · Fairground`}</title>
      <div className={styles.bar} data-aside={!!aside}>
        <div className={styles.title}>
          <h1>{cabinet.title}</h1>
          <p className="soft">{subtitle}</p>
        </div>
        {aside}
        <div className="row">
          <HelpButton cabinet={cabinet} />
          {tools}
        </div>
      </div>
      {children}
    </div>
  );
}
