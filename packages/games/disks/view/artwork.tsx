import { useId, type ReactNode } from 'react';
import { COLORS, seatColor } from './palette.ts';

const GOALS = [
  [262, 52, 1.25],
  [284, 150, 0.9],
  [52, 58, 0.9],
];
const HAZARDS = [
  [224, 190, 1.15],
  [128, 42, 0.85],
  [36, 140, 0.75],
];
const SPIKES = 'M0-17 4-9l8-3-3 8 8 4-8 4 3 8-8-3-4 8-4-8-8 3 3-8-8-4 8-4-3-8 8 3z';
const STAR = 'M0-9 2-2l7 2-7 2-2 7-2-7-7-2 7-2z';

export function DisksArtwork(): ReactNode {
  const id = useId();
  const ship = seatColor(0);
  return (
    <svg viewBox="0 0 320 240" aria-hidden="true">
      <radialGradient id={`${id}sky`} cx=".55" cy=".45" r=".7">
        <stop stopColor="#1d3280" />
        <stop offset="1" stopColor={COLORS.ground} />
      </radialGradient>
      <linearGradient id={`${id}trail`}>
        <stop stopColor={ship} stopOpacity="0" />
        <stop offset="1" stopColor={ship} stopOpacity=".7" />
      </linearGradient>
      <rect width="320" height="240" fill={`url(#${id}sky)`} />
      <path
        d="M0 40h320M0 80h320M0 120h320M0 160h320M0 200h320M40 0v240M80 0v240M120 0v240M160 0v240M200 0v240M240 0v240M280 0v240"
        stroke={COLORS.grid}
      />
      <g fill="none" strokeLinecap="round" strokeLinejoin="round">
        <path d="M44 104 96 190l84-76" stroke={`url(#${id}trail)`} strokeWidth="24" />
        <path d="M52 212h96" stroke={COLORS.wall} strokeWidth="14" />
        <path d="M52 212h96" stroke={COLORS.glow} strokeWidth="8" />
        <path d="m72 196-12-6m62 6 13-5m-19-6 6-7" stroke={COLORS.white} strokeWidth="2.5" />
      </g>
      {GOALS.map(([x, y, scale]) => (
        <g key={x} transform={`translate(${x} ${y}) scale(${scale})`} fill={COLORS.goal}>
          <circle r="20" opacity=".18" />
          <circle r="12" />
          <path d={STAR} fill={COLORS.white} />
        </g>
      ))}
      {HAZARDS.map(([x, y, scale]) => (
        <g key={x} transform={`translate(${x} ${y}) scale(${scale}) rotate(${x})`} fill={COLORS.hazard}>
          <circle r="23" opacity=".15" />
          <path d={SPIKES} />
          <circle r="5" fill="#ffd0d6" stroke="#30040f" strokeWidth="5" />
        </g>
      ))}
      <g transform="translate(192 104) rotate(138)">
        <path d="M10-17Q42-18 68 0 42 18 10 17z" fill={COLORS.flame} />
        <path d="M10-9Q34-9 48 0 34 9 10 9z" fill={COLORS.white} />
        <circle r="38" fill={ship} opacity=".16" />
        <circle r="27" fill="#eef3ff" stroke={ship} strokeWidth="4" />
        <circle
          r="20"
          fill="none"
          stroke="#27345f"
          strokeWidth="4"
          strokeLinecap="round"
          strokeDasharray="0 15.7"
        />
        <circle r="13" fill="#1b6fae" stroke="#101a40" strokeWidth="2" />
        <circle cy="5" r="4" fill="#bff0ff" />
      </g>
    </svg>
  );
}
