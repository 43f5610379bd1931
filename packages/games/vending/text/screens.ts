import type { DrawAudit } from '../audit.ts';
import {
  dollars,
  findPrize,
  PRIZES,
  RANKED_GUESSES,
  VENDING_HELP,
  VENDING_MENU,
  type Draw,
  type Winnings,
} from '../spec.ts';

const COLUMN_WIDTH = 10;

const VERDICTS: Record<DrawAudit['verdict'], string> = {
  holds: 'Checked',
  fails: 'CHECK FAILED',
  unchecked: 'Not checked',
};

function row(...cells: (string | number)[]): string {
  return `  ${cells.map((cell) => String(cell).padEnd(COLUMN_WIDTH)).join('')}`.trimEnd();
}

export const MENU = VENDING_MENU.map((label, index) => `(${index + 1}) ${label}`);

export const HELP = [
  ...VENDING_HELP,
  '',
  row('Number', 'Prize', 'Worth', 'Cost'),
  ...PRIZES.map(({ number, name, worth, cost }) => row(number, name, dollars(worth), dollars(cost))),
];

export function drawScreen({ guess, drawn }: Draw): string[] {
  const { name, worth, cost } = findPrize(guess);
  const outcome = guess === drawn ? `You win a ${name}, worth ${dollars(worth)}!` : 'No prize this time.';
  return [`You guessed ${guess}. The machine drew ${drawn}.`, `${outcome} The guess cost ${dollars(cost)}.`];
}

export function winningsScreen(name: string, { prizes, worth, spent, score, guesses }: Winnings): string[] {
  return [
    `Player: ${name}`,
    prizes.length > 0 ? 'Prizes:' : 'No prizes.',
    ...prizes.map((prize) => row(prize, dollars(findPrize(prize).worth))),
    `Total worth: ${dollars(worth)}`,
    `Total spent: ${dollars(spent)}`,
    `Score: ${dollars(score)} (${Math.min(guesses, RANKED_GUESSES)} of ${RANKED_GUESSES} scored guesses made)`,
  ];
}

export function auditScreen({ seed, verdict, text }: DrawAudit, recordLink: string): string[] {
  return [
    ...(seed ? [`Seed: ${seed}`] : []),
    `${VERDICTS[verdict]}: ${text}`,
    `To re-run the match: fairground verify ${recordLink}`,
  ];
}
