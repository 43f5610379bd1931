import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { cleanText, parseJsonFile, type FinishedRecord } from '@fairground/protocol';
import { Command } from 'commander';
import { Failure } from 'fairground/game';
import { joinCodeOption } from '../common/address.ts';
import { usernameOption } from '../common/login.ts';
import { describeResult, titleOf } from '../common/scoreboard.ts';
import { readSource, type Access } from './source.ts';

function describeChecks({ id, game, rulesVersion, seats, result, log, seedHash }: FinishedRecord): string[] {
  return [
    `The record holds: match ${id}, ${titleOf(game)}, rules version ${rulesVersion}.`,
    describeResult(seats, result),
    `- The seed hashes to the seedHash, ${seedHash}.`,
    `- All ${log.length} log entries re-run from that seed, with the same commitments and draws.`,
    '- The re-run ends in the same result, log hash and state hash.',
    'Names and dates are only labels: no hash covers them. This shows that the record is consistent, not who made it.',
  ];
}

async function verify(source: string, access: Access): Promise<void> {
  const json = parseJsonFile(await readSource(source, access));
  if (!json.ok) throw new Failure(`Cannot read ${source}: ${json.error.message}`);
  const verdict = verifyRecord(json.value, GAMES);
  if (!verdict.holds) throw new Failure(`Not verified: ${verdict.difference}`);
  console.log(describeChecks(verdict.record).map(cleanText).join('\n'));
}

export function verifyCommand(): Command {
  return new Command('verify')
    .description('re-run a match record: exit 0 if it holds, 1 with the first difference if not')
    .argument('<record>', 'a file, an http address, or - for standard input')
    .addOption(joinCodeOption())
    .addOption(usernameOption())
    .action(verify);
}
