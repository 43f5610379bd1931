import { z } from 'fairground/game';
import { rememberedStore } from 'fairground/view';
import { drawSchema } from '../spec.ts';
import type { EvidenceStore } from '../witness.ts';

const KEPT_MATCHES = 4;

const evidenceSchema = z.object({
  matchId: z.string(),
  name: z.string(),
  seedHash: z.string(),
  guesses: z.int(),
  seen: z.array(z.tuple([z.int(), drawSchema])),
  sent: z.array(z.tuple([z.int(), drawSchema.pick({ guess: true, clientSeed: true })])),
});

const kept = rememberedStore('vending-evidence', z.array(evidenceSchema), []);

/** What this browser saw of its latest matches, so that a visit to another page leaves no draw unchecked. */
export const browserEvidence: EvidenceStore = {
  load(matchId) {
    const found = kept.get().find((each) => each.matchId === matchId);
    return found && { ...found, seen: new Map(found.seen), sent: new Map(found.sent) };
  },
  save(evidence) {
    const others = kept.get().filter(({ matchId }) => matchId !== evidence.matchId);
    const latest = { ...evidence, seen: [...evidence.seen], sent: [...evidence.sent] };
    kept.set([latest, ...others].slice(0, KEPT_MATCHES));
  },
};
