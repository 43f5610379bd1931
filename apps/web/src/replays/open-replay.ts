import { openReplay } from '@fairground/client';
import { snapshotSchemas } from '../api/catalog.ts';
import { api } from '../api/identity.ts';

/** Opens a replay as this tab's player. */
export function openOwnReplay(matchId: string): ReturnType<typeof openReplay> {
  return openReplay(api(), matchId, snapshotSchemas());
}
