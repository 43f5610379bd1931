import type { ReactNode } from 'react';
import styles from './skyline.module.css';

const BULB_COLOURS = ['#ffd166', '#ff5c9d', '#6fe3ff', '#5df2a8'];
const SPOKES = 12;
const SWAGS = 6;
const SWAG_WIDTH = 320;
const BULBS_PER_SWAG = 7;
const SAG = 40;
const STARS = 70;

function count(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

function Wheel(): ReactNode {
  return (
    <svg className={styles.wheel} viewBox="-200 -200 400 400" fill="none" stroke="#43307a" strokeWidth="2">
      <circle r="180" strokeWidth="4" />
      <circle r="162" />
      <circle r="84" />
      <circle
        r="132"
        stroke="#ff5c9d"
        strokeWidth="4"
        strokeDasharray="0 23.04"
        strokeLinecap="round"
        opacity=".5"
      />
      {count(SPOKES).map((spoke) => (
        <g key={spoke} transform={`rotate(${(spoke * 360) / SPOKES})`}>
          <path d="M0 0V180l42-99" />
          <circle cy="180" r="13" fill="#1b1238" />
          <circle cy="180" r="5" stroke="none" fill={BULB_COLOURS[spoke % BULB_COLOURS.length]} />
        </g>
      ))}
      <circle r="12" fill="#43307a" />
    </svg>
  );
}

function Garland({ parity }: { parity: number }): ReactNode {
  return (
    <svg className={styles.garland} data-parity={parity} viewBox="0 0 1920 70">
      {parity === 0 && (
        <path d={`M0 0${`q160 ${2 * SAG} ${SWAG_WIDTH} 0`.repeat(SWAGS)}`} fill="none" stroke="#43307a" />
      )}
      {count(SWAGS * BULBS_PER_SWAG)
        .filter((bulb) => bulb % 2 === parity)
        .map((bulb) => {
          const along = (bulb + 0.5) / BULBS_PER_SWAG;
          const y = 4 * SAG * (along % 1) * (1 - (along % 1)) + 5;
          return (
            <g
              key={bulb}
              transform={`translate(${along * SWAG_WIDTH} ${y})`}
              fill={BULB_COLOURS[bulb % BULB_COLOURS.length]}
            >
              <circle r="10" opacity=".16" />
              <circle r="3.5" />
            </g>
          );
        })}
    </svg>
  );
}

/** The fair behind the cabinets. What moves is an element of its own, so that nothing is painted again. */
export function Skyline(): ReactNode {
  return (
    <div className={styles.skyline} aria-hidden="true">
      <div className={styles.scene}>
        <svg viewBox="0 0 1920 560">
          {count(STARS).map((star) => (
            <circle
              key={star}
              cx={(star * 733) % 1920}
              cy={(star * star * 37) % 330}
              r={star % 3 ? 0.8 : 1.4}
              fill="#b9aedb"
              opacity=".6"
            />
          ))}
          <path d="M1452 84a30 30 0 1 0 26 44 26 26 0 0 1-26-44z" fill="#ffe9b0" />
          <g fill="none" stroke="#2e2059" strokeWidth="2">
            <path
              d="M1040 560c90 0 110-250 200-250s90 130 170 130 110-200 200-200 130 240 310 260"
              strokeWidth="6"
            />
            <path d="M1170 368v192m35-238v238m35-250v250m35-238v238m335-320v320m-40-304v304m80-306v306m40-264v264m40-210v210m40-156v156" />
            <path d="m420 560 80-280 80 280M446 470h108" strokeWidth="8" />
          </g>
          <path d="M1260 560v-90c70-20 120-60 150-120 30 60 80 100 150 120v90z" fill="#21153f" />
          <path
            d="M1410 350c-15 60-40 100-80 120h50zm0 0c15 60 40 100 80 120h-50zM1280 476h24v84h-24zm50 0h24v84h-24zm136 0h24v84h-24zm50 0h24v84h-24z"
            fill="#57205a"
          />
          <path d="M1409 352v-34l28 9-26 9v16z" fill="#ff5c9d" />
          <path d="M1382 560c14-20 24-44 28-72 4 28 14 52 28 72z" fill="#ffd166" opacity=".7" />
          <path
            d="M1260 472h300"
            stroke="#ffd166"
            strokeWidth="5"
            strokeDasharray="0 15"
            strokeLinecap="round"
          />
        </svg>
        <Wheel />
        <Garland parity={0} />
        <Garland parity={1} />
      </div>
    </div>
  );
}
