import { hasEnded, type Challenge } from '@fairground/protocol';
import type { BotExample } from '@fairground/view';
import type { ReactNode } from 'react';
import type { Flags } from './commands.ts';

export const PRACTICE = 'Practise here, with no server';
export const TOURNAMENT_MATCH = 'The tournament';
export const HAND_IN = 'Hand in';

/** Somewhere that the page can send a bot to play. */
export interface Match {
  title: string;
  flags: Flags;
  /** What will happen. */
  outcome: ReactNode;
}

/** What the page is about. */
export interface Subject {
  game: string;
  /** An installed game has none. */
  example: BotExample | undefined;
  /** The id of one that a bot can play in. */
  tournament?: string;
  challenge?: Challenge;
}

const LIVE: Match = { title: 'Live, in the arcade', flags: {}, outcome: 'It opens a room of this game.' };
const WATCHING = 'The runner prints a link to watch, and the result.';

/** `--option` takes only texts and whole numbers. */
function optionsOf({ options }: Challenge): string[] {
  return Object.entries(options).flatMap(([name, value]) =>
    typeof value === 'string' || typeof value === 'number' ? [`${name}=${value}`] : [],
  );
}

export function practiceOf({ game, example, challenge }: Subject): Match {
  const file = `${game}.fgame`;
  const flags: Flags = {
    local: true,
    game: example ? game : file,
    option: challenge && optionsOf(challenge),
    matches: challenge?.matches,
    seconds: challenge?.playSeconds ?? undefined,
  };
  const outcome = (
    <>
      It plays on your computer, as fast as your bot answers, and prints each match’s score and the mean. A
      match’s seed decides its luck, and every run uses the same seeds, so a new score comes from a change to
      your bot.{challenge && ' The challenge has its own, secret seeds. Practice uses up no attempt.'}
      {!example && (
        <>
          {' '}
          It needs the game’s file, <code>{file}</code>, in the same folder. Ask the arcade’s host for it.
        </>
      )}
    </>
  );
  return { title: PRACTICE, flags, outcome };
}

function handInOf({ id, attempts }: Challenge): Match {
  const limit =
    attempts === 1
      ? 'This is your only attempt.'
      : `This uses one of your ${attempts} attempts, and the best one counts.`;
  const outcome = `${limit} If it stops, run the same command again before the deadline, and it carries on.`;
  return { title: HAND_IN, flags: { challenge: id }, outcome };
}

function entryOf(tournament: string): Match {
  const outcome = `Leave it running until the tournament is over. If it stops, run the same command again. ${WATCHING}`;
  return { title: TOURNAMENT_MATCH, flags: { tournament }, outcome };
}

/** Practice comes first. */
export function matchesOf(subject: Subject): [Match, ...Match[]] {
  const { game, example, tournament, challenge } = subject;
  const practice = practiceOf(subject);
  if (challenge) return hasEnded(challenge) ? [practice] : [practice, handInOf(challenge)];
  const live = (example?.matches ?? [LIVE]).map(({ title, flags, outcome }) => ({
    title,
    flags: { game, ...flags },
    outcome: (
      <>
        {outcome} {WATCHING}
      </>
    ),
  }));
  return [practice, ...(tournament ? [entryOf(tournament)] : []), ...live];
}
