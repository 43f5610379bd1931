import { LIMITS, type ActAck } from '@fairground/protocol';
import type { AcceptedAction } from '../store.ts';

/** Far more than a room seats, but a bound on one that people pass through for days. */
export const REMEMBERED_PLAYERS = 64;

function dropOldest(map: Map<string, unknown>, keep: number): void {
  const [oldest] = map.keys();
  if (map.size > keep && oldest !== undefined) map.delete(oldest);
}

/** Each player's latest accepted action ids in a room, so that an action that is sent twice counts once. */
export class ActionIds {
  private readonly players = new Map<string, { serial: number; acks: Map<string, ActAck> }>();

  constructor(stored: AcceptedAction[]) {
    for (const action of stored) this.keep(action);
  }

  get size(): number {
    let size = 0;
    for (const { acks } of this.players.values()) size += acks.size;
    return size;
  }

  find(playerId: string, actionId: string): ActAck | undefined {
    return this.players.get(playerId)?.acks.get(actionId);
  }

  accept(playerId: string, actionId: string, ack: ActAck): AcceptedAction {
    const action = { playerId, serial: (this.players.get(playerId)?.serial ?? 0) + 1, actionId, ack };
    this.keep(action);
    return action;
  }

  private keep({ playerId, serial, actionId, ack }: AcceptedAction): void {
    const acks = this.players.get(playerId)?.acks ?? new Map<string, ActAck>();
    acks.set(actionId, ack);
    dropOldest(acks, LIMITS.rememberedActionIds);
    this.players.delete(playerId);
    this.players.set(playerId, { serial, acks });
    dropOldest(this.players, REMEMBERED_PLAYERS);
  }
}
