import type { ReactNode } from 'react';

export function JsonGuide(): ReactNode {
  return (
    <p>
      A pilot reads a JSON snapshot on one line, and prints the keys to hold on another, such as{' '}
      <code>["up", "left"]</code>. Its own place is <code>seat</code>, and what moves is in{' '}
      <code>view.entities</code>. A slow pilot just gets fewer snapshots. The keys are <code>up</code>,{' '}
      <code>down</code>, <code>left</code>, <code>right</code>, <code>fire</code> and <code>special</code>.
      Where a game has actions, it prints one as JSON, or <code>null</code> to do nothing.
    </p>
  );
}

export function Tips(): ReactNode {
  return (
    <ul className="bullets">
      <li>Change the file, stop the runner with Ctrl-C, and run the same command again.</li>
      <li>
        Print debug text to standard error: <code>print(x, file=sys.stderr)</code>,{' '}
        <code>System.err.println(x)</code> or <code>console.error(x)</code>.
      </li>
      <li>
        If the bot crashes, stalls or prints something else, the runner says what happened and how to fix it.
      </li>
      <li>The same name on the same computer is the same player, with its rating and its tournaments.</li>
      <li>Any language will do: put its command at the end, in place of the example’s.</li>
      <li>
        <code>node fairground-bot.mjs --help</code> lists the other flags, such as <code>--room</code> and{' '}
        <code>--game</code>.
      </li>
      <li>
        The <a href="api/events.json">JSON Schemas</a> describe every game’s snapshots and actions.
      </li>
    </ul>
  );
}
