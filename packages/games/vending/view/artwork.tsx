import type { ReactNode } from 'react';
import { Coin, PrizeArt } from './machine/prize-art.tsx';

const RAYS = [0, 30, 60, 90, 120, 150];
const BULBS = [0, 1, 2, 3, 4, 5, 6];

export function Artwork(): ReactNode {
  return (
    <svg viewBox="0 0 320 240">
      <rect width="320" height="240" fill="#3a0f33" />
      {RAYS.map((angle) => (
        <path
          key={angle}
          d="M-220-29 220 29v-58L-220 29z"
          fill="#561640"
          transform={`translate(160 120) rotate(${angle})`}
        />
      ))}
      <path d="M228 140h14V78" fill="none" stroke="#cfc6ea" strokeWidth="7" strokeLinejoin="round" />
      <circle cx="242" cy="70" r="13" fill="#ffb83d" stroke="#150a24" strokeWidth="3" />
      <rect x="92" y="24" width="136" height="196" rx="20" fill="#e02f56" stroke="#150a24" strokeWidth="3" />
      <rect x="102" y="34" width="116" height="22" rx="11" fill="#2a0c26" />
      {BULBS.map((bulb) => (
        <circle key={bulb} cx={115 + 15 * bulb} cy="45" r="4.5" fill={bulb % 2 ? '#fff6df' : '#ffd166'} />
      ))}
      <rect x="106" y="66" width="108" height="88" rx="12" fill="#fff6df" stroke="#ffb83d" strokeWidth="6" />
      <PrizeArt name="Keyboard" transform="translate(160 110) scale(1.4)" />
      <rect x="112" y="168" width="96" height="38" rx="10" fill="#2a0c26" />
      <PrizeArt name="DVD" transform="translate(160 196) scale(.9)" />
      <PrizeArt name="Book" transform="translate(46 70) rotate(-12)" />
      <PrizeArt name="Pen" transform="translate(46 178)" />
      <PrizeArt name="Mouse" transform="translate(278 180)" />
      <Coin transform="translate(288 38)" />
      <Coin transform="translate(292 112) scale(.75)" />
      <Coin transform="translate(68 124) scale(.65)" />
    </svg>
  );
}
