import { useId, type ReactNode } from 'react';
import { dollars, findPrize, PRIZES } from '../../spec.ts';
import type { Display } from './animator.ts';
import { CoinSlot, GuessWindow, Handle, Marquee, Reel, Showcase, Sparks, Tray } from './machine-parts.tsx';
import styles from './machine.module.css';

interface MachineProps {
  /** Undefined while the machine has no player. */
  display: Display | undefined;
  /** Undefined for a spectator. */
  onGuess: ((number: number) => void) | undefined;
  /** What the handle guesses. */
  chosen: number;
  /** Option 2 was just chosen, so the numbers call for attention. */
  inviting: boolean;
}

type Mood = 'vacant' | 'ready' | 'spin' | 'win' | 'lose';

function readDisplay(display: Display | undefined): { mood: Mood; sign: string } {
  if (!display) return { mood: 'vacant', sign: 'New player wanted' };
  if (display.pull) return { mood: 'spin', sign: 'Good luck ...' };
  const { last } = display.snapshot.view;
  if (!last) return { mood: 'ready', sign: 'Pick a prize' };
  if (last.guess !== last.drawn) return { mood: 'lose', sign: 'No prize. Try again!' };
  return { mood: 'win', sign: `Winner: ${findPrize(last.drawn).name}!` };
}

/** The machine is one picture, with real buttons laid over its prizes and its handle. */
export function Machine({ display, onGuess, chosen, inviting }: MachineProps): ReactNode {
  const paint = useId();
  const { mood, sign } = readDisplay(display);
  const pull = display?.pull;
  const { last, prizes = [] } = display?.snapshot.view ?? {};
  const guess = (pull?.draw ?? last)?.guess;
  const newest = prizes.at(-1);
  return (
    <div className={styles.machine} data-mood={mood} style={{ '--pull': `${pull?.ms ?? 0}ms` }}>
      <svg viewBox="0 0 480 640" aria-hidden="true">
        <linearGradient id={paint}>
          <stop stopColor="#a3123c" />
          <stop offset=".07" stopColor="#f0466a" />
          <stop offset=".5" stopColor="#dc2a53" />
          <stop offset=".93" stopColor="#c51d48" />
          <stop offset="1" stopColor="#830d32" />
        </linearGradient>
        <ellipse cx="220" cy="631" rx="214" ry="9" fill="#000" opacity=".6" />
        <path d="M52 616h52l-6 17H58zM336 616h52l-6 17h-40z" fill="#7568a3" />
        <g key={pull?.draw.nonce}>
          <Handle />
        </g>
        <rect x="20" y="6" width="400" height="614" rx="36" fill={`url(#${paint})`} />
        <path d="M20 322h400v132H20z" fill="#2a0c26" opacity=".35" />
        <path d="M20 322h400M20 454h400" stroke="#ffb83d" strokeWidth="2" />
        <Marquee />
        <Showcase chosen={guess} vended={newest && { name: newest, count: prizes.length }} />
        <GuessWindow guess={guess} />
        <Reel drawn={last?.drawn} pull={pull} />
        <rect x="44" y="464" width="352" height="38" rx="9" fill="#150a24" />
        <text x="220" y="490.5" fontSize="21" className={styles.ticker}>
          {sign}
        </text>
        <Tray prizes={prizes} />
        <CoinSlot key={`coins ${pull?.draw.nonce}`} coins={pull ? findPrize(pull.draw.guess).cost : 0} />
        {newest && <Sparks key={`sparks ${prizes.length}`} />}
      </svg>
      <div className={styles.bays} role="group" aria-label="Prizes" data-inviting={inviting}>
        {PRIZES.map(({ number, name, worth, cost }) => (
          <button
            key={number}
            type="button"
            disabled={!onGuess}
            style={{ '--place': number }}
            data-chosen={number === guess}
            aria-label={`Guess ${number} for ${dollars(cost)}: ${name}, worth ${dollars(worth)}`}
            onClick={() => onGuess?.(number)}
          >
            <b>{number}</b> <span>for {dollars(cost)}</span>
          </button>
        ))}
      </div>
      {onGuess && (
        <button
          type="button"
          className={styles.handle}
          aria-label={`Pull the handle for number ${chosen}`}
          onClick={() => onGuess(chosen)}
        />
      )}
    </div>
  );
}
