import { useId, type ReactNode } from 'react';
import { dollars, findPrize, PRIZES, type Prize } from '../../spec.ts';
import type { Pull } from './animator.ts';
import styles from './machine.module.css';
import { Coin, PrizeArt } from './prize-art.tsx';

const BAY_WIDTH = 70;
const CELL_HEIGHT = 78;
const LAPS = 3;
const BULBS = Array.from({ length: 13 }, (_, index) => 64 + 26 * index);
const SPARKS = Array.from({ length: 18 }, (_, index) => index);
const SPARK_COLOURS = ['#ffd166', '#6fe3ff', '#fff6df', '#5df2a8'];
/** Where the prizes come to rest, in turn. */
const TRAY_PLACES = [
  '220 566) rotate(-6',
  '160 568) rotate(12',
  '280 568) rotate(-14',
  '106 567) rotate(-10',
  '334 567) rotate(9',
];

export function Marquee(): ReactNode {
  return (
    <>
      <rect x="44" y="22" width="352" height="86" rx="24" fill="#2a0c26" stroke="#ffb83d" strokeWidth="3" />
      {BULBS.flatMap((x, index) =>
        [34, 96].map((y) => (
          <circle
            key={`${x},${y}`}
            className={styles.bulb}
            data-odd={index % 2 === 1}
            cx={x}
            cy={y}
            r="4.5"
          />
        )),
      )}
      <text x="220" y="85" fontSize="50" fill="#b3163f">
        LUCKY
      </text>
      <text x="220" y="82" fontSize="50" className={styles.sign}>
        LUCKY
      </text>
      <Coin transform="translate(92 65) rotate(-14) scale(1.15)" />
      <Coin transform="translate(348 65) rotate(14) scale(1.15)" />
    </>
  );
}

/** The prizes behind their glass. `vended` changes with each win, and drops that prize off its coil. */
export function Showcase({
  chosen,
  vended,
}: {
  chosen?: number;
  vended?: { name: Prize['name']; count: number };
}): ReactNode {
  const clip = useId();
  return (
    <>
      <clipPath id={clip}>
        <rect x="44" y="120" width="352" height="124" rx="12" />
      </clipPath>
      <g clipPath={`url(#${clip})`}>
        <rect x="44" y="120" width="352" height="124" fill="#33266b" />
        {PRIZES.map(({ number, name, worth }) => (
          <g key={name} transform={`translate(${10 + BAY_WIDTH * number} 120)`}>
            <path d="M-11 0h22l23 100h-68z" className={styles.spotlight} data-chosen={number === chosen} />
            <path d="M35 0v124" stroke="#1d1444" strokeWidth="2" />
            <ellipse cy="2" rx="12" ry="4" fill="#fff6df" />
            <ellipse cy="86" rx="25" ry="9" fill="none" stroke="#9a8cd0" strokeWidth="2.5" />
            <rect x="-35" y="97" width="70" height="27" fill="#1d1444" />
            <text y="116" fontSize="16" fill="#fff6df">
              {dollars(worth)}
            </text>
            <g
              key={vended?.name === name ? vended.count : 0}
              className={vended?.name === name ? styles.vended : undefined}
            >
              <PrizeArt name={name} transform="translate(0 56)" />
            </g>
            <path d="M-25 86a25 9 0 0 0 50 0" fill="none" stroke="#d9d2f5" strokeWidth="2.5" />
          </g>
        ))}
        <path d="M120 120h44l-60 124H60zM174 120h10l-60 124h-10z" fill="#fff" opacity=".07" />
      </g>
      <rect x="44" y="120" width="352" height="124" rx="12" fill="none" stroke="#ffb83d" strokeWidth="3" />
    </>
  );
}

/** A strip of cells that ends on `drawn`. During a pull it starts some laps earlier. */
export function Reel({ drawn, pull }: { drawn: number | undefined; pull: Pull | undefined }): ReactNode {
  const [clip, shade] = [useId(), useId()];
  const end = pull?.draw.drawn ?? drawn ?? 1;
  const travel = pull ? LAPS * PRIZES.length + end - pull.from : 0;
  // Cell 0 is where it stops. Earlier cells lie below, so that the strip rolls down.
  const cells = Array.from({ length: travel + 3 }, (_, index) => index - 1);
  const prizeAt = (cell: number): Prize =>
    findPrize(((end - 1 - cell + 2 * LAPS * PRIZES.length) % PRIZES.length) + 1);
  return (
    <g transform="translate(220 388)">
      <clipPath id={clip}>
        <rect x="-80" y="-56" width="160" height="112" rx="12" />
      </clipPath>
      <linearGradient id={shade} x2="0" y2="1">
        <stop stopColor="#2a0c26" stopOpacity=".85" />
        <stop offset=".28" stopColor="#2a0c26" stopOpacity="0" />
        <stop offset=".72" stopColor="#2a0c26" stopOpacity="0" />
        <stop offset="1" stopColor="#2a0c26" stopOpacity=".85" />
      </linearGradient>
      <g clipPath={`url(#${clip})`}>
        <rect x="-80" y="-56" width="160" height="112" fill="#fff6df" />
        <g
          key={pull?.draw.nonce}
          className={styles.strip}
          style={{ '--travel': `${-travel * CELL_HEIGHT}px` }}
        >
          {cells.map((cell) => (
            <g key={cell} transform={`translate(0 ${cell * CELL_HEIGHT})`}>
              <path d="M-80 39H80" stroke="#d9c7a0" strokeWidth="2" />
              {cell === travel && (pull ? pull.draw.nonce === 0 : drawn === undefined) ? (
                <text y="19" fontSize="54" fill="#b3163f">
                  ?
                </text>
              ) : (
                <>
                  <text x="-38" y="19" fontSize="54" fill="#b3163f">
                    {prizeAt(cell).number}
                  </text>
                  <PrizeArt name={prizeAt(cell).name} transform="translate(28 0)" />
                </>
              )}
            </g>
          ))}
        </g>
        <rect x="-80" y="-56" width="160" height="112" fill={`url(#${shade})`} />
      </g>
      <rect x="-80" y="-56" width="160" height="112" rx="12" className={styles.bezel} />
      <path
        d="M-88-11-70 0l-18 11zM88-11 70 0l18 11z"
        fill="#ffd166"
        stroke="#150a24"
        strokeWidth="2"
        strokeLinejoin="round"
      />
    </g>
  );
}

/** The plates on either side of the reel. */
function Plate({ x, label, children }: { x: number; label: string; children: ReactNode }): ReactNode {
  return (
    <g transform={`translate(${x} 388)`}>
      <rect
        x="-38"
        y="-46"
        width="76"
        height="92"
        rx="12"
        fill="#150a24"
        stroke="#ffb83d"
        strokeWidth="2.5"
      />
      <text y="-27" fontSize="12" fill="#fff6df">
        {label}
      </text>
      {children}
    </g>
  );
}

export function GuessWindow({ guess }: { guess: number | undefined }): ReactNode {
  return (
    <Plate x={84} label="GUESS">
      <text y="29" fontSize="54" className={styles.sign}>
        {guess ?? '-'}
      </text>
    </Plate>
  );
}

export function CoinSlot({ coins }: { coins: number }): ReactNode {
  return (
    <Plate x={356} label="COINS">
      <circle cy="10" r="27" fill="#9a8cd0" stroke="#fff" strokeWidth="2" />
      <rect x="-4" y="-9" width="8" height="38" rx="4" fill="#150a24" />
      {Array.from({ length: coins }, (_, coin) => (
        <g key={coin} className={styles.coin} style={{ '--place': coin }}>
          <Coin transform="scale(1.3)" />
        </g>
      ))}
    </Plate>
  );
}

export function Handle(): ReactNode {
  return (
    <g transform="translate(448 388)">
      <path d="M-30-34h18a8 8 0 0 1 8 8v52a8 8 0 0 1-8 8h-18z" fill="#7568a3" />
      <rect x="-10" y="-20" width="24" height="40" rx="8" fill="#cfc6ea" stroke="#150a24" strokeWidth="2" />
      <rect
        className={styles.rod}
        x="-3"
        y="-140"
        width="10"
        height="140"
        rx="5"
        fill="#e9e4fb"
        stroke="#150a24"
        strokeWidth="2"
      />
      <g className={styles.knob}>
        <circle cx="2" r="21" fill="#ffb83d" stroke="#150a24" strokeWidth="2.5" />
        <path
          d="M-11-3A13 13 0 0 1-1-13"
          fill="none"
          stroke="#fff6df"
          strokeWidth="4"
          strokeLinecap="round"
        />
      </g>
    </g>
  );
}

/** The latest prizes. Each falls in when it is first drawn. */
export function Tray({ prizes }: { prizes: readonly Prize['name'][] }): ReactNode {
  const clip = useId();
  const first = Math.max(0, prizes.length - TRAY_PLACES.length);
  return (
    <>
      <clipPath id={clip}>
        <rect x="64" y="512" width="312" height="88" rx="16" />
      </clipPath>
      <g clipPath={`url(#${clip})`}>
        <rect x="64" y="512" width="312" height="88" fill="#2a0c26" />
        <path d="M64 600l26-22h260l26 22z" fill="#4d1a44" />
        <rect x="64" y="512" width="312" height="88" className={styles.trayLight} />
        {prizes.length === 0 && (
          <text x="220" y="562" fontSize="18" fill="#6b2a5c">
            PRIZES
          </text>
        )}
        {prizes.slice(first).map((name, index) => (
          <g key={first + index} className={styles.won}>
            <PrizeArt
              name={name}
              transform={`translate(${TRAY_PLACES[(first + index) % TRAY_PLACES.length]}) scale(1.05)`}
            />
          </g>
        ))}
        <rect x="64" y="512" width="312" height="12" fill="#0008" />
      </g>
      <rect x="64" y="512" width="312" height="88" rx="16" fill="none" stroke="#ffb83d" strokeWidth="3" />
      <rect x="54" y="592" width="332" height="14" rx="7" fill="#cfc6ea" stroke="#150a24" strokeWidth="2" />
    </>
  );
}

export function Sparks(): ReactNode {
  return SPARKS.map((spark) => (
    <g key={spark} transform={`translate(220 388) rotate(${(360 * spark) / SPARKS.length})`}>
      <path
        className={styles.spark}
        style={{ '--reach': `${150 + 45 * (spark % 3)}px` }}
        d="M0-13 3.5-3.5 13 0 3.5 3.5 0 13-3.5 3.5-13 0-3.5-3.5z"
        fill={SPARK_COLOURS[spark % SPARK_COLOURS.length]}
      />
    </g>
  ));
}
