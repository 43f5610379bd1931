import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { cleanText, hashSchema, parseJsonFile, type FinishedRecord } from '@fairground/protocol';
import { Command } from 'commander';
import { Failure } from 'fairground/game';
import { z } from 'zod';
import { joinCodeOption } from '../common/address.ts';
import { readPackageFile, startGame } from '../common/package-file.ts';
import { usernameOption } from '../common/login.ts';
import { describeResult } from '../common/scoreboard.ts';
import { readSource, type Access } from './source.ts';

const packagedSchema = z.object({ package: hashSchema });

function describeChecks(
  { id, rulesVersion, seats, result, log, seedHash }: FinishedRecord,
  title: string,
): string[] {
  return [
    `The record holds: match ${id}, ${title}, rules version ${rulesVersion}.`,
    describeResult(seats, result),
    `- The seed hashes to the seedHash, ${seedHash}.`,
    `- All ${log.length} log entries re-run from that seed, with the same commitments and draws.`,
    '- The re-run ends in the same result, log hash and state hash.',
    'Names and dates are only labels: no hash covers them. This shows that the record is consistent, not who made it.',
  ];
}

/** The admin page offers only a game's newest version, and a match may be of an older one. */
function adviseOnPackage(hash: string, given: string | undefined): string {
  return [
    `${given ? 'The file after --game is another.' : 'Give it with --game.'} The arcade's host can download that version:`,
    `curl -f -H "Authorization: Bearer ADMIN_TOKEN" -o game.fgame ARCADE_ADDRESS/api/v1/admin/packages/${hash}`,
  ].join(' ');
}

async function verify(source: string, access: Access & { game?: string }): Promise<void> {
  const json = parseJsonFile(await readSource(source, access));
  if (!json.ok) throw new Failure(`Cannot read ${source}: ${json.error.message}`);
  const installed = access.game === undefined ? [] : [await startGame(await readPackageFile(access.game))];
  const verdict = verifyRecord(json.value, [...GAMES, ...installed]);
  if (!verdict.holds) {
    const hash =
      verdict.difference.startsWith('package:') && packagedSchema.safeParse(json.value).data?.package;
    throw new Failure(
      `Not verified: ${verdict.difference}${hash ? `. ${adviseOnPackage(hash, access.game)}` : ''}`,
    );
  }
  console.log(describeChecks(verdict.record, verdict.match.game.spec.title).map(cleanText).join('\n'));
}

export function verifyCommand(): Command {
  return new Command('verify')
    .description('re-run a match record: exit 0 if it holds, 1 with the first difference if not')
    .argument('<record>', 'a file, an http address, or - for standard input')
    .option('--game <file>', "an installed game's .fgame file, whose rules run in the sandbox")
    .addOption(joinCodeOption())
    .addOption(usernameOption())
    .action(verify);
}
