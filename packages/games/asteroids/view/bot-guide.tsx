import type { ReactNode } from 'react';

function Picture(): ReactNode {
  return (
    <svg
      viewBox="0 0 300 290"
      role="img"
      aria-label="The field. From 0, 0 at the top left, x runs right to 1024 pixels, and y runs down to 768. The ship’s angle is in radians, clockwise: 0 is right, half pi is down, pi is left, and three halves pi is up. A rock that leaves by the right edge comes back by the left."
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
      <g fill="none" strokeWidth="1.5">
        <path d="M100 140h120M160 80v120" stroke="var(--line-strong)" strokeDasharray="3 4" />
        <path d="M160 140l46 46M204 140a44 44 0 0 1-13 31m2-9-2 9 9-2" stroke="var(--bulb)" />
        <path d="M174 154l-27-10 8-9 9-8z" fill="var(--night)" stroke="var(--good)" />
      </g>
      <text x="226" y="144">
        0
      </text>
      <text x="160" y="216" textAnchor="middle">
        π/2
      </text>
      <text x="94" y="144" textAnchor="end">
        π
      </text>
      <text x="160" y="72" textAnchor="middle">
        3π/2, at the start
      </text>
      <text x="122" y="124" fill="var(--good)">
        ship
      </text>
      <g fill="var(--bulb)">
        <text x="210" y="170">
          angle,
        </text>
        <text x="210" y="186">
          in radians
        </text>
      </g>
      <g fill="none" stroke="var(--silver)" strokeWidth="1.5">
        <path d="M300 228l-14 4-8 16 6 16 16 4M0 228l14 6 7 14-8 16-13 4" />
        <path d="M236 248h34m-7-4 7 4-7 4M28 248h34m-7-4 7 4-7 4" />
      </g>
      <g fill="var(--silver)">
        <text x="274" y="274" textAnchor="end">
          A rock goes out
        </text>
        <text x="24" y="274">
          It comes in again
        </text>
        <text x="232" y="252" textAnchor="end">
          vx, vy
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
        hold, such as <code>["left", "fire"]</code>, or <code>[]</code> for none. <code>right</code> raises
        the angle by about 0.23 an answer, and <code>left</code> lowers it. <code>up</code> is thrust, and{' '}
        <code>special</code> is a risky jump. <code>fire</code> shoots once a press, so let go in between.
        Four of your shots can fly at once.
      </p>
      <Picture />
      <dl>
        <dt>
          <code>view.entities</code>
        </dt>
        <dd>
          A list of all that moves. Each has a <code>kind</code> (<code>ship</code>, <code>rock</code>,{' '}
          <code>saucer</code> or <code>shot</code>), <code>x</code>, <code>y</code> and <code>radius</code> in
          pixels, and <code>vx</code> and <code>vy</code> in pixels a second. A ship has an <code>angle</code>{' '}
          too.
        </dd>
        <dt>
          <code>seat</code>
        </dt>
        <dd>
          Your number. Your ship and your shots have the same <code>seat</code>, and a saucer’s shots have
          none. After a crash or a jump, your ship is missing from the list for a while.
        </dd>
        <dt>
          <code>view.tick</code>
        </dt>
        <dd>
          The time, at 60 ticks a second. Nothing hits your ship before its <code>safeUntil</code>.
        </dd>
      </dl>
      <p>Rocks score 20, 50 and 100 as they get smaller. A saucer scores 200, and a small one 1,000.</p>
    </>
  );
}
