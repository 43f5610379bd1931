import {
  describeIssues,
  finishedRecordSchema,
  hashText,
  matchRecordSchema,
  type FinishedRecord,
} from '@fairground/protocol';
import { z } from 'zod';
import { canonicalJson } from './canonical.ts';
import { playedWith, RulesError, type Game } from '../game.ts';
import { Match } from './match.ts';

/** `difference` quotes the record, so clean it before it goes to a terminal. */
export type Verdict =
  { holds: true; record: FinishedRecord; match: Match } | { holds: false; difference: string };

const MAX_QUOTE_LENGTH = 100;

function quote(value: unknown): string {
  return value === undefined ? 'nothing' : canonicalJson(value).slice(0, MAX_QUOTE_LENGTH);
}

function fieldsOf(value: unknown): Map<string, unknown> | undefined {
  return typeof value === 'object' && value !== null ? new Map(Object.entries(value)) : undefined;
}

function compare(path: string, recorded: unknown, rerun: unknown): string | undefined {
  if (canonicalJson(recorded) === canonicalJson(rerun)) return undefined;
  const [ours, theirs] = [fieldsOf(rerun), fieldsOf(recorded)];
  for (const key of ours && theirs ? [...ours.keys(), ...theirs.keys()] : []) {
    const inner = compare(
      Array.isArray(rerun) ? `${path}[${key}]` : `${path}.${key}`,
      theirs?.get(key),
      ours?.get(key),
    );
    if (inner) return inner;
  }
  return `${path}: the record has ${quote(recorded)}, but the re-run gives ${quote(rerun)}`;
}

function rerun(match: Match, record: FinishedRecord): string | undefined {
  for (const [index, recorded] of record.log.entries()) {
    const path = `log[${index}]`;
    const replayed = match.replay(recorded);
    if (!replayed.ok) return `${path}: the rules refuse this entry. ${replayed.error.message}`;
    const difference = compare(path, { ...recorded, hash: null }, { ...replayed.entry, hash: null });
    if (difference) return difference;
    if (recorded.hash !== replayed.entry.hash) {
      const cause =
        index === 0 ? 'it, or the id, options, tuning or layoutSeed,' : 'it, or its place in the log,';
      return `${path}: this ${recorded.type} entry does not match its hash, so ${cause} was changed`;
    }
  }
  if (!match.result) return `log[${record.log.length}]: the log stops before the match ends`;
  return (
    compare('result', record.result, match.result) ??
    compare('logHash', record.logHash, match.logHash) ??
    compare('stateHash', record.stateHash, match.stateHash())
  );
}

function fails(difference: string): Verdict {
  return { holds: false, difference };
}

function judge(record: FinishedRecord, games: readonly Game[]): Verdict {
  if (hashText(record.seed) !== record.seedHash) return fails('seed: its SHA-256 is not the seedHash');
  const game = games.find((each) => playedWith(record, each));
  if (!game && record.package)
    return fails(
      `package: ${quote(record.game)} is an installed game, and this needs the file whose SHA-256 is ${record.package}`,
    );
  if (!game)
    return fails(
      `game: this release has no rules for ${quote(record.game)} at rulesVersion ${record.rulesVersion}`,
    );
  try {
    const match = new Match(game, record, record.seed);
    const difference = rerun(match, record);
    return difference ? fails(difference) : { holds: true, record, match };
  } catch (error) {
    if (error instanceof z.ZodError) return fails(`options or tuning: ${describeIssues(error.issues)}`);
    return fails(
      `the rules cannot run this record: ${error instanceof RulesError ? error.message : String(error)}`,
    );
  }
}

/** Re-runs a record with whichever of these rules it names. It shows that the record is consistent, not who made it. */
export function verifyRecord(input: unknown, games: readonly Game[]): Verdict {
  const parsed = finishedRecordSchema.safeParse(input);
  if (parsed.success) return judge(parsed.data, games);
  return fails(
    matchRecordSchema.safeParse(input).success
      ? 'the match is not over, so its seed and log are still secret'
      : `this is not a match record (${describeIssues(parsed.error.issues)})`,
  );
}
