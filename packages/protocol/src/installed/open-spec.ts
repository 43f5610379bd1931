import { z } from 'zod';
import { defineSpec, type GameSpec } from '../game-spec.ts';
import { jsonObjectSchema } from '../record.ts';
import { envelopeSchema } from '../snapshot.ts';
import { hashSchema } from '../text.ts';
import type { GameInfo } from './manifest.ts';

export const anyActionSchema = z.looseObject({ type: z.string() });

const OPEN_PARTS = {
  options: jsonObjectSchema,
  view: jsonObjectSchema,
  stage: z.unknown().optional(),
  private: z.unknown().optional(),
};

/** A snapshot of any installed game. It checks only what all games share. */
export const installedSnapshotSchema = envelopeSchema.extend({
  game: z.string(),
  package: hashSchema,
  ...OPEN_PARTS,
});

/** A spec whose schemas take anything, for a client that only passes snapshots on. */
export function openSpec(info: GameInfo): GameSpec {
  return defineSpec({ ...info, ...OPEN_PARTS, action: anyActionSchema });
}
