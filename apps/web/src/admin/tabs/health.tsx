import type { AdminHealth } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { when } from '../../ui/format.ts';
import styles from '../admin.module.css';
import { Budgets } from '../budgets.tsx';
import { fullestOf, Fullness } from '../fullness.tsx';
import { Row } from '../list.tsx';

const ENGINES: Partial<Record<string, string>> = { sqlite: 'SQLite', postgres: 'PostgreSQL' };

function duration(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return hours > 0 ? `${hours} h ${minutes % 60} min` : `${minutes} min`;
}

function Figures({
  className,
  figures,
}: {
  className: string | undefined;
  figures: Record<string, string | number>;
}): ReactNode {
  return (
    <dl className={className}>
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure.toLocaleString()}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The few figures that stand above every list. */
export function KeyFigures({ health }: { health: AdminHealth }): ReactNode {
  const { counts, nodes } = health;
  const connected = nodes.reduce((sum, { sockets }) => sum + sockets, 0);
  return (
    <Figures
      className={styles.glance}
      figures={{
        Rooms: counts.rooms,
        Connected: connected,
        Players: counts.players,
        Full: `${fullestOf(health.fullness).percent}%`,
      }}
    />
  );
}

export function Health({ health }: { health: AdminHealth }): ReactNode {
  const { version, storage, counts, ticks, nodes, hasJoinCode, boardsSince } = health;
  return (
    <>
      <Figures
        className={styles.facts}
        figures={{
          Version: version,
          Storage: `${ENGINES[storage.engine] ?? storage.engine}, ${(storage.bytes / 1e6).toFixed(1)} MB`,
          'Join code': hasJoinCode ? 'Needed' : 'None',
          'Tick lateness': ticks
            ? `${ticks.meanLateMs.toFixed(1)} ms on average; ${(100 * ticks.lateShare).toFixed(1)}% over a tick late`
            : 'No real-time play on this node yet',
          Matches: counts.matches,
          Scenes: counts.scenes,
          'Banned players': counts.banned,
          'Leaderboards since': boardsSince ? when(boardsSince) : 'The beginning',
        }}
      />
      <h2>How full {nodes.length > 1 ? 'this node' : 'the server'} is</h2>
      <Fullness fullness={health.fullness} />
      <h2>Storage budgets</h2>
      <Budgets budgets={health.budgets} />
      <h2>Nodes</h2>
      <ul className={`stack ${styles.list}`}>
        {nodes.map(({ id, uptimeMs, rooms, sockets, leader, self }) => (
          <Row
            key={id}
            title={nodes.length > 1 ? id : 'This server'}
            facts={[
              `up ${duration(uptimeMs)}`,
              `rooms: ${rooms}`,
              `connections: ${sockets}`,
              nodes.length > 1 && leader && 'leader',
              nodes.length > 1 && self && 'answered this page',
            ]}
          />
        ))}
      </ul>
    </>
  );
}
