import type { ReactNode } from 'react';

const SPEAKER = 'M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z';
const SHIELD = 'M12 3 4.5 6v5.5c0 4.5 3 7.8 7.5 9.5 4.5-1.7 7.5-5 7.5-9.5V6z';

const PATHS = {
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  muted: `${SPEAKER}M16 9.5l5 5m0-5-5 5`,
  eye: 'M2 12s3.5-6.5 10-6.5S22 12 22 12s-3.5 6.5-10 6.5S2 12 2 12zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0',
  qr: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2.5v2.5H20V20M14 20h2M20 13.5v.1',
  help: 'M8.5 8.5a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.5-2 3.1M12 19v.1',
  menu: 'M4 6.5h16M4 12h16M4 17.5h16',
  close: 'M6 6l12 12M18 6 6 18',
  player: 'M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4.5 20.5c1-4 4-5.5 7.5-5.5s6.5 1.5 7.5 5.5',
  server: 'M4 4h16v6.5H4zM4 13.5h16V20H4zM7.5 7.25h.1M7.5 16.75h.1',
  code: 'M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14',
  download: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14',
  arrow: 'M5 12h14m-6-6 6 6-6 6',
  up: 'M12 19V5m-6 6 6-6 6 6',
  pause: 'M8.5 5v14M15.5 5v14',
  play: 'M7.5 5v14L19 12z',
  restart: 'M5 13a7.5 7.5 0 1 0 2-6.3L4.5 9.5M4 4v5.5h5.5',
  info: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 11v5.5M12 7.7v.1',
  minus: 'M6 12h12',
  plus: 'M6 12h12M12 6v12',
  expand: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  sealed: 'M5.5 11h13v9.5h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11',
  verified: `${SHIELD}M8.5 12l2.5 2.5 4.5-5`,
  unchecked: `${SHIELD}M9 12h6`,
  trophy: 'M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3 1 5 3.7 5.3M16.5 6H20c0 3-1 5-3.7 5.3M12 14.5V20M8 20h8',
  bracket: 'M3 5h6v5H3M3 14h6v5H3M9 7.5h6v9H9M15 12h6',
  tv: 'M3.5 8h17v12h-17zM8 3.5 12 8l4-4.5',
  pad: 'M3 8h18v9H3zM6 12.5h4M8 10.5v4M15 13.5v.1M17.5 11.5v.1',
  warning: 'M12 3.5 2.5 20h19zM12 10v4.5M12 17.3v.1',
} as const;

export type IconName = keyof typeof PATHS;

/** What every icon's `<svg>` has in common. */
export const LINE_ART = {
  fill: 'none',
  stroke: 'currentColor',
  strokeWidth: 2,
  strokeLinecap: 'round',
  strokeLinejoin: 'round',
  'aria-hidden': true,
} as const;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" width="1.25em" height="1.25em" {...LINE_ART} style={{ flex: 'none' }}>
      <path d={PATHS[name]} />
    </svg>
  );
}
