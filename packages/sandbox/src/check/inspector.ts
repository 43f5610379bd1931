import { RulesError, type Match } from '@fairground/engine';
import { FrameEncoder, jsonObjectSchema, type RawSnapshot } from '@fairground/protocol';
import type { z } from 'zod';
import { expectValid } from '../rules-client.ts';

/** A shorter value, such as a number or an empty list, may well be in a view by chance. */
const LEAST_SECRET_LENGTH = 7;
/** Nor does a match that is seen fewer times show that a value is always there. */
const LEAST_SIGHTINGS = 3;

function fieldsOf(value: unknown): [name: string, value: unknown][] {
  return Object.entries(jsonObjectSchema.safeParse(value).data ?? { value });
}

/** Looks at one match after each of its inputs, and throws at the first thing that is wrong with it. */
export class Inspector {
  private readonly encoder: FrameEncoder;
  /** For each field of the private views: how often its values have differed between seats, and been public too. */
  private readonly sightings = new Map<string, { distinct: number; leaked: number }>();

  constructor(
    private readonly match: Match,
    private readonly stateSchema: z.ZodType,
  ) {
    this.encoder = new FrameEncoder(0, match.game.tables ?? {});
  }

  inspect(snapshot: RawSnapshot): void {
    const { match } = this;
    expectValid(this.stateSchema, match.state, 'state');
    if (match.game.realtime) this.inspectField(snapshot);
    this.encode(snapshot);
    if (match.result) return;
    const own = Array.from({ length: match.seats }, (_, seat) => match.privateView(seat));
    const shown = JSON.stringify([snapshot.view, snapshot.stage]);
    const seen = shown + JSON.stringify(own);
    if (seen.includes(match.seed) || seen.includes(match.header.layoutSeed))
      throw new RulesError(
        'The view shows the seed, from which a player could work out all that is random. Build the view field by field, and leave your streams out.',
      );
    if (match.game.hasPrivateViews) this.noteSecrets(own, shown);
  }

  /** Call it once the match has been played. */
  finish(): void {
    for (const [name, { distinct, leaked }] of this.sightings) {
      if (distinct >= LEAST_SIGHTINGS && leaked === distinct)
        throw new RulesError(
          `"${name}" is in a seat's private view, but the view shows it to everybody, so it is no secret. Take it out of one of the two.`,
        );
    }
  }

  private inspectField(snapshot: RawSnapshot): void {
    const { tick, entities } = jsonObjectSchema.parse(snapshot.view);
    if (tick !== this.match.tick)
      throw new RulesError(
        `The view's tick is ${String(tick)} after ${this.match.tick} ticks. Start it at 0, and add 1 at the top of every tick.`,
      );
    const ids = Array.isArray(entities) ? entities.map((entity) => jsonObjectSchema.parse(entity).id) : [];
    if (new Set(ids).size < ids.length)
      throw new RulesError('Two entities have the same id. Give each its own, from a counter in the state.');
  }

  private encode(snapshot: RawSnapshot): void {
    const { tick = 0 } = jsonObjectSchema.parse(snapshot.view);
    if (!Number.isInteger(tick) || Number(tick) < 0)
      throw new RulesError("A view's tick must be a count from 0. Give that field another name.");
    try {
      this.encoder.delta(snapshot);
    } catch (error) {
      throw new RulesError(`The view cannot be sent. ${error instanceof Error ? error.message : ''}`);
    }
  }

  private noteSecrets(own: unknown[], shown: string): void {
    const bySeat = own.map(
      (view) => new Map(fieldsOf(view).map(([name, value]) => [name, JSON.stringify(value)])),
    );
    for (const name of bySeat[0]?.keys() ?? []) {
      const values = new Set(bySeat.map((fields) => fields.get(name) ?? ''));
      const secrets = [...values].filter(({ length }) => length >= LEAST_SECRET_LENGTH);
      if (values.size < 2 || secrets.length === 0) continue;
      const { distinct = 0, leaked = 0 } = this.sightings.get(name) ?? {};
      this.sightings.set(name, {
        distinct: distinct + 1,
        leaked: leaked + Number(secrets.some((secret) => shown.includes(secret))),
      });
    }
  }
}
