import type { ReactNode } from 'react';

function Picture(): ReactNode {
  return (
    <svg
      viewBox="0 0 300 250"
      role="img"
      aria-label="The field. From 0, 0 at the top left, x runs right to 1024 pixels, and y runs down to 768. The ship has its centre at x, y, a radius, and a velocity vx, vy. There is a goal, a hazard, and a wall from x1, y1 to x2, y2."
    >
      <g fill="none" stroke="var(--text-soft)" strokeWidth="1.5">
        <path d="M14 26h70m-7-4 7 4-7 4M14 26v60m-4-7 4 7 4-7" />
      </g>
      <g fill="var(--text-soft)">
        <text x="8" y="18">
          0, 0
        </text>
        <text x="90" y="30">
          x, to 1024 pixels
        </text>
        <text x="8" y="102">
          y, to 768
        </text>
      </g>
      <g fill="none" stroke="var(--silver)" strokeWidth="1.5">
        <circle cx="110" cy="140" r="22" />
        <path d="M110 140H88M110 140l70-50m-9 1 9-1-4 8" />
        <path d="M110 140h70V90" strokeDasharray="3 4" />
      </g>
      <g fill="var(--silver)">
        <circle cx="110" cy="140" r="3" />
        <text x="46" y="144">
          radius
        </text>
        <text x="110" y="180" textAnchor="middle">
          ship at x, y
        </text>
        <text x="146" y="155">
          vx = 140
        </text>
        <text x="186" y="120">
          vy = −100 (up)
        </text>
      </g>
      <g fill="var(--good)">
        <circle cx="222" cy="62" r="13" />
        <text x="242" y="66">
          goal
        </text>
      </g>
      <g fill="var(--bad)">
        <circle cx="34" cy="216" r="12" />
        <text x="52" y="220">
          hazard
        </text>
      </g>
      <path d="M170 216l100-24" stroke="var(--line-strong)" strokeWidth="8" strokeLinecap="round" />
      <text x="150" y="238">
        x1, y1
      </text>
      <text x="250" y="180">
        x2, y2
      </text>
      <text x="216" y="224">
        wall
      </text>
    </svg>
  );
}

export default function BotGuide(): ReactNode {
  return (
    <>
      <p>
        Your bot reads a line of JSON 20 times in each second of the game. It answers each with the keys to
        hold, such as <code>["up", "left"]</code>, or <code>[]</code> for none. The keys <code>up</code>,{' '}
        <code>down</code>, <code>left</code> and <code>right</code> push the ship, which glides. Each goal is
        a point, and a hazard costs a life.
      </p>
      <Picture />
      <dl>
        <dt>
          <code>view.entities</code>
        </dt>
        <dd>
          A list of all that moves. Each has a <code>kind</code> (<code>ship</code>, <code>goal</code> or{' '}
          <code>hazard</code>), <code>x</code>, <code>y</code> and <code>radius</code> in pixels, and{' '}
          <code>vx</code> and <code>vy</code> in pixels a second.
        </dd>
        <dt>
          <code>seat</code>
        </dt>
        <dd>
          Your number. Your ship has the same <code>seat</code>.
        </dd>
        <dt>
          <code>view.tick</code>
        </dt>
        <dd>
          The time, at 60 ticks a second. Your ship passes through hazards before its <code>safeUntil</code>,
          and smashes them before its <code>chargedUntil</code>.
        </dd>
        <dt>
          <code>stage.walls</code>
        </dt>
        <dd>
          Lines that things bounce off, as they do off the edges. A wall’s <code>radius</code> is half its
          thickness.
        </dd>
      </dl>
    </>
  );
}
