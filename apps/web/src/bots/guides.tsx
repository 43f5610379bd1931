import type { ReactNode } from 'react';
import { CodeBlock } from './code-block.tsx';
import { programCommand, runCommand, type Flags, type System } from './commands.ts';

/** For a game with no guide of its own. */
export function JsonGuide(): ReactNode {
  return (
    <>
      <p>
        Your bot reads a snapshot of the game as one line of JSON, and prints its answer as another, over and
        over. Its own place is <code>seat</code>, and what it can see is in <code>view</code>. Print the first
        line that it reads to standard error, to find out what this game sends.
      </p>
      <p>
        In a real-time game it prints the keys to hold, such as <code>["up", "left"]</code>. The keys are{' '}
        <code>up</code>, <code>down</code>, <code>left</code>, <code>right</code>, <code>fire</code> and{' '}
        <code>special</code>. Where a game has actions, it prints one as a JSON object. <code>null</code> does
        nothing, but in practice and in a challenge, a bot whose turn it is must act.
      </p>
    </>
  );
}

interface TipsProps {
  /** The flags of a practice run. */
  practice: Flags;
  file: string;
  system: System;
}

export function Tips({ practice, file, system }: TipsProps): ReactNode {
  const program = programCommand(file, system);
  const oldFile = file.replace(/^[^.]+/, 'old');
  return (
    <>
      <h3>See what it does</h3>
      <p>
        <code>--watch</code> opens one match in your browser, with what your bot printed. Change the seed for
        another match.
      </p>
      <CodeBlock
        label="Watch command"
        noun="watch command"
        kind="command"
        text={runCommand({
          system,
          flags: { ...practice, matches: undefined, seed: 1, watch: true },
          program,
        })}
      />
      <h3>Did your change help?</h3>
      <p>
        Before you change your bot, keep a copy as <code>{oldFile}</code>. <code>--compare</code> plays both
        on the same seeds, and says whether the difference is more than luck.
      </p>
      <CodeBlock
        label="Compare command"
        noun="compare command"
        kind="command"
        text={runCommand({
          system,
          flags: { ...practice, compare: true },
          program: `${program} -- ${programCommand(oldFile, system)}`,
        })}
      />
      <h3>Tips</h3>
      <ul className="bullets">
        <li>
          Print debug text to standard error: <code>print(x, file=sys.stderr)</code>,{' '}
          <code>System.err.println(x)</code> or <code>console.error(x)</code>.
        </li>
        <li>
          If the bot crashes, stalls or prints something else, the runner says what happened and how to fix
          it. Ctrl-C stops the runner.
        </li>
        <li>
          If your bot uses random numbers, give them a fixed seed, or its score will change from run to run.
        </li>
        <li>
          Practice waits for each answer. A live real-time match does not, so a slow bot gets fewer lines.
        </li>
        <li>The same name on the same computer is the same player, with its rating and its tournaments.</li>
        <li>Any language will do: put its command at the end, in place of the example’s.</li>
        <li>
          <code>node fairground-bot.mjs --help</code> lists the other flags, such as <code>--matches</code>{' '}
          and <code>--room</code>.
        </li>
        <li>
          The <a href="api/events.json">JSON Schemas</a> describe the built-in games’ snapshots and actions.
        </li>
      </ul>
    </>
  );
}
