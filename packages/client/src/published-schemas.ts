import {
  choicesOf,
  GAME_API,
  packageVersionSchema,
  parseOrRefuse,
  publishedPackageSchema,
  publishedSpec,
  refuseLocally,
  type Catalog,
  type GameSpec,
  type Manifest,
} from '@fairground/protocol';
import type { Answer, Api } from './api.ts';
import { retryWhileBusy } from './busy.ts';
import type { SnapshotSchemas } from './snapshot-schemas.ts';

/** What a server publishes of a package. It is refused if the game was made for a newer client than this. */
export async function fetchManifest(api: Api, hash: string): Answer<Manifest> {
  const reply = await api.request(
    'GET',
    `packages/${encodeURIComponent(hash)}`,
    packageVersionSchema.loose(),
  );
  if (!reply.ok) return reply;
  if (reply.value.api > GAME_API) return refuseLocally('client_too_old');
  const parsed = parseOrRefuse(publishedPackageSchema, reply.value, 'invalid_reply');
  return parsed.ok ? { ok: true, value: parsed.value.manifest } : parsed;
}

/** A view that is decoded from a frame always has a `tick`, even in a turn-based game's replay. */
function allowingTick(manifest: Manifest): Manifest {
  const anyOf = choicesOf(manifest.schemas.view).map((view) => ({
    ...view,
    properties: { tick: {}, ...view.properties },
  }));
  const [only] = anyOf.length === 1 ? anyOf : [];
  return { ...manifest, schemas: { ...manifest.schemas, view: only ?? { anyOf } } };
}

/**
 * Checks an installed game's snapshots by the schemas that its server publishes. `Spec` is the caller's word for which
 * games it will meet, since an installed game has no types here.
 */
export function publishedSchemas<Spec extends GameSpec>(catalog: Catalog, api: Api): SnapshotSchemas<Spec>;
export function publishedSchemas(catalog: Catalog, api: Api): SnapshotSchemas {
  const specs = new Map<string, GameSpec>();
  return {
    find: (hash) => (hash === undefined ? catalog.snapshotSchema : specs.get(hash)?.snapshot),
    async fetch(hash) {
      const manifest = await retryWhileBusy(() => fetchManifest(api, hash));
      if (manifest.ok) specs.set(hash, publishedSpec(allowingTick(manifest.value)));
      return manifest;
    },
  };
}
