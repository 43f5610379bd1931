import { z } from 'zod';
import { errorSchema, refusalSchema } from '../reply.ts';
import { handshakeSchema, inputSchema, PROTOCOL_VERSION, requestsFor } from './events.ts';
import type { Catalog } from '../catalog.ts';
import type { GameSpec } from '../game-spec.ts';
import type { Manifest } from '../installed/manifest.ts';
import { installedSnapshotSchema } from '../installed/open-spec.ts';
import { wordSchema } from '../text.ts';
import type { JsonObject } from '../record.ts';
import { CONNECTION_EVENTS } from './server-events.ts';
import { nightSchema } from '../http/night.ts';
import { tournamentSchema } from '../http/tournament.ts';

/** Every event that the server sends. */
export function serverEventsFor<Spec extends GameSpec>(
  catalog: Catalog<Spec>,
): typeof CONNECTION_EVENTS & {
  snapshot: Catalog<Spec>['snapshotSchema'];
  tournament: typeof tournamentSchema;
  night: typeof nightSchema;
} {
  return {
    snapshot: catalog.snapshotSchema,
    ...CONNECTION_EVENTS,
    tournament: tournamentSchema,
    night: nightSchema,
  };
}

/** Each schema is a whole JSON Schema (2020-12), so any one can be handed to a validator or a code generator. */
export interface EventSchemas {
  protocol: number;
  /** `refusal` is the `data` of a connection error. */
  handshake: { auth: JsonObject; refusal: JsonObject };
  /** `ack` is absent for an event that has none. */
  clientEvents: Record<string, { payload: JsonObject; ack?: JsonObject }>;
  serverEvents: Record<string, JsonObject>;
  games: Record<string, Record<'options' | 'action' | 'view' | 'stage' | 'private' | 'snapshot', JsonObject>>;
}

/** What a client may send. A word is given in its tidy form, though the server also takes other letter cases. */
function sent(schema: z.ZodType): JsonObject {
  return z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema instanceof z.ZodPipe && zodSchema.out instanceof z.ZodEnum)
        jsonSchema.enum = zodSchema.out.options;
    },
  });
}

/** What a client gets. Objects are left open, since a later release may add fields. */
function received(schema: z.ZodType): JsonObject {
  return z.toJSONSchema(schema, {
    io: 'output',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

function partsOf(spec: GameSpec): EventSchemas['games'][string] {
  return {
    options: sent(spec.options),
    action: sent(spec.action),
    view: received(spec.view),
    stage: received(spec.stage),
    private: received(spec.private),
    snapshot: received(spec.snapshot),
  };
}

/** The JSON Schemas of every socket event, and of each game's parts. */
export function eventSchemas(catalog: Catalog, installed: readonly Manifest[] = []): EventSchemas {
  const idSchema = wordSchema([...catalog.ids, ...installed.map(({ id }) => id)]);
  const requests: Record<string, { payload: z.ZodType; ack: z.ZodType }> = requestsFor({ idSchema });
  const events = serverEventsFor(catalog);
  const anySnapshot =
    installed.length > 0 ? z.union([events.snapshot, installedSnapshotSchema]) : events.snapshot;
  const [none, shared] = [received(z.never()), received(installedSnapshotSchema)];
  return {
    protocol: PROTOCOL_VERSION,
    handshake: { auth: sent(handshakeSchema), refusal: received(errorSchema) },
    clientEvents: {
      ...mapValues(requests, ({ payload, ack }) => ({
        payload: sent(payload),
        ack: received(z.union([ack, refusalSchema])),
      })),
      'room:input': { payload: sent(inputSchema) },
    },
    serverEvents: mapValues<z.ZodType, JsonObject>({ ...events, snapshot: anySnapshot }, received),
    games: {
      ...Object.fromEntries(catalog.specs.map((spec) => [spec.id, partsOf(spec)])),
      ...Object.fromEntries(
        installed.map(
          ({ id, schemas: { options, action = none, view, stage = none, private: own = none } }) => [
            id,
            { options, action, view, stage, private: own, snapshot: shared },
          ],
        ),
      ),
    },
  };
}
