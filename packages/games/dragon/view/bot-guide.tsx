import type { ReactNode } from 'react';

/** A corner of a map, in its own hex digits. */
const ROWS = ['ff', 'c3', '80', 'e1'];
const COLUMNS = 8;
const SIDE = 24;

function bitsOf(digits: string): string[] {
  return Array.from(parseInt(digits, 16).toString(2).padStart(COLUMNS, '0'));
}

function Picture(): ReactNode {
  return (
    <svg
      viewBox="0 0 300 300"
      role="img"
      aria-label="The map is a grid of cells, 40 pixels wide. From 0, 0 at the top left, x runs right to 4000 pixels, and y runs down to 2720. A 1 is rock and a 0 is air, and each hex digit holds four cells, so c3 is 1100 0011. Below is an egg’s life: it is poison before ripeAt, ripe until hatchAt, and then a hatchling."
    >
      <path
        d="M14 26h70m-7-4 7 4-7 4M14 26v118m-4-7 4 7 4-7"
        fill="none"
        stroke="var(--text-soft)"
        strokeWidth="1.5"
      />
      <g fill="var(--text-soft)">
        <text x="8" y="18">
          0, 0
        </text>
        <text x="90" y="30">
          x, to 4000 pixels
        </text>
        <text x="8" y="160">
          y, to 2720
        </text>
      </g>
      {ROWS.map((digits, row) => (
        <g key={digits} transform={`translate(26 ${40 + SIDE * row})`}>
          {bitsOf(digits).map((bit, column) => (
            <g key={column} transform={`translate(${SIDE * column} 0)`}>
              <rect
                width={SIDE}
                height={SIDE}
                fill={bit === '1' ? 'var(--line)' : 'none'}
                stroke="var(--line-strong)"
              />
              <text x={SIDE / 2} y="17" textAnchor="middle">
                {bit}
              </text>
            </g>
          ))}
          <text x="204" y="17" fill="var(--bulb)">
            {digits}
          </text>
        </g>
      ))}
      <rect x="26" y="64" width={4 * SIDE} height={SIDE} fill="none" stroke="var(--bulb)" strokeWidth="2" />
      <text x="230" y="30" fill="var(--bulb)">
        map.rock
      </text>
      <text x="90" y="160">
        1 is rock, and 0 is air.
      </text>
      <text x="90" y="178" fill="var(--bulb)">
        Four cells to a hex digit: c is 1100.
      </text>
      <text x="8" y="216" fill="var(--text-soft)">
        An egg, as view.tick goes up
      </text>
      <g textAnchor="middle">
        <path d="M10 252h90" stroke="var(--bad)" strokeWidth="8" />
        <path d="M100 252h100" stroke="var(--good)" strokeWidth="8" />
        <path d="M200 252h90" stroke="var(--bronze)" strokeWidth="8" />
        <path d="M100 242v24M200 242v24" stroke="var(--text)" strokeWidth="1.5" />
        <text x="55" y="240" fill="var(--bad)">
          poison
        </text>
        <text x="150" y="240" fill="var(--good)">
          ripe: eat it
        </text>
        <text x="245" y="240" fill="var(--bronze)">
          hunts you
        </text>
        <text x="100" y="282">
          ripeAt
        </text>
        <text x="200" y="282">
          hatchAt
        </text>
      </g>
    </svg>
  );
}

export default function BotGuide(): ReactNode {
  return (
    <>
      <p>
        Your bot reads a line of JSON 20 times in each second of the game. It answers each with the keys to
        hold, such as <code>["up", "left"]</code>, or <code>[]</code> for none. The keys are <code>up</code>,{' '}
        <code>down</code>, <code>left</code>, <code>right</code> and <code>fire</code>, which breathes once a
        press, and takes 3 seconds to come back. Touch a ripe egg to score a point. Rock does no harm.
      </p>
      <Picture />
      <dl>
        <dt>
          <code>stage.map</code>
        </dt>
        <dd>
          The whole cavern: 100 <code>columns</code> and 68 <code>rows</code> of cells, each 40 pixels wide.{' '}
          <code>rock</code> is one long text of hex digits, row after row. The picture shows only a corner.
        </dd>
        <dt>
          <code>view.entities</code>
        </dt>
        <dd>
          A list. Each has a <code>kind</code> (<code>dragon</code>, <code>egg</code>, <code>hatchling</code>,{' '}
          <code>fireball</code> or <code>smoke</code>), <code>x</code>, <code>y</code> and <code>radius</code>{' '}
          in pixels, and <code>vx</code> and <code>vy</code> in pixels a second. An egg is listed once you
          have been within 520 pixels, and says if it is <code>ripe</code>.
        </dd>
        <dt>
          <code>seat</code>
        </dt>
        <dd>
          Your number. Your dragon has the same <code>seat</code>.
        </dd>
        <dt>
          <code>view.nests</code>
        </dt>
        <dd>
          The eggs that you have found, with <code>x</code>, <code>y</code>, <code>ripeAt</code> and{' '}
          <code>hatchAt</code>. There are 60 ticks in a second. The <code>fate</code> of one that is still
          there is <code>waiting</code>.
        </dd>
        <dt>
          <code>view.explored</code>
        </dt>
        <dd>
          Where you have looked, in rows of squares 160 pixels wide. Bit n of a row’s <code>sectors</code> is
          1 once you have seen its square n, counting from 0 at the left.
        </dd>
      </dl>
    </>
  );
}
