import { LIMITS, type ServerFullness } from '@fairground/protocol';
import { Banner } from '@fairground/view';
import type { ReactNode } from 'react';
import styles from './fullness.module.css';

interface Resource {
  title: string;
  /** What happens when it is full. */
  effect: string;
}

const RESOURCES: Record<keyof ServerFullness, Resource> = {
  ticks: { title: 'Processor', effect: 'new real-time games wait' },
  memory: { title: 'Memory', effect: 'new games wait' },
  rooms: { title: 'Rooms', effect: 'new rooms wait' },
  connections: { title: 'Connections', effect: 'newcomers wait' },
  unsent: { title: 'Unsent data', effect: 'the slowest readers are dropped' },
};

function usesOf(fullness: ServerFullness): (Resource & { percent: number })[] {
  const shares: Record<string, number> = fullness;
  return Object.entries(RESOURCES).map(([name, resource]) => ({
    ...resource,
    percent: Math.min(100, Math.floor(100 * (shares[name] ?? 0))),
  }));
}

function levelOf(percent: number): 'low' | 'high' | 'full' {
  if (percent === 100) return 'full';
  return percent >= LIMITS.budgetWarningPercent ? 'high' : 'low';
}

/** The server is as full as its fullest resource. */
export function fullestOf(fullness: ServerFullness): Resource & { percent: number } {
  return usesOf(fullness).reduce((fullest, use) => (use.percent > fullest.percent ? use : fullest));
}

/** It stands above every tab. */
export function FullnessWarning({ fullness }: { fullness: ServerFullness }): ReactNode {
  const { title, effect, percent } = fullestOf(fullness);
  const level = levelOf(percent);
  if (level === 'low') return null;
  return (
    <Banner
      text={
        level === 'full'
          ? `The server is full (${title.toLowerCase()}), so ${effect}. Games under way go on.`
          : `The server is nearly full (${title.toLowerCase()}). When it is full, ${effect}.`
      }
    />
  );
}

export function Fullness({ fullness }: { fullness: ServerFullness }): ReactNode {
  return (
    <ul className={styles.meters}>
      {usesOf(fullness).map(({ title, effect, percent }) => (
        <li key={title} data-level={levelOf(percent)}>
          <span className={styles.title}>{title}</span>
          <span className={styles.percent}>{percent}%</span>
          <div className={styles.bar} role="meter" aria-label={title} aria-valuenow={percent}>
            <div style={{ width: `${percent}%` }} />
          </div>
          <span className={styles.effect}>When full, {effect}</span>
        </li>
      ))}
    </ul>
  );
}
