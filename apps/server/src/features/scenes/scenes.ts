import type { AnyScene } from '@fairground/engine';
import { hashText, jsonObjectSchema, type JsonObject, type Player } from '@fairground/protocol';
import type { Clock } from '../../common/clock.ts';
import { publicName } from '../players/public-name.ts';
import type { Database } from '../../db/tables.ts';

/** 80 bits. */
const ID_LENGTH = 20;

export interface SceneRow {
  author: string;
  layout: JsonObject;
  createdAt: number;
}

function layoutOf(scene: AnyScene): string {
  return JSON.stringify({ ...scene, author: undefined });
}

/** Stored scenes. One never changes, so a link to it always shows the same picture. */
export class Scenes {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Gives the scene's id, which is the same each time that one player stores one scene. */
  async add(player: Player, scene: AnyScene): Promise<string> {
    const [author, layout] = [scene.author, layoutOf(scene)];
    const id = hashText(JSON.stringify([player.id, author, layout])).slice(0, ID_LENGTH);
    await this.database.writer
      .insertInto('scenes')
      .values({ id, player_id: player.id, author, layout, created_at: this.clock.now() })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .execute();
    return id;
  }

  /** Whether the admin has hidden this picture, under any author's name. */
  async isHidden(scene: AnyScene): Promise<boolean> {
    const hidden = this.database.reader.selectFrom('scenes').select('id').where('hidden_at', 'is not', null);
    return (await hidden.where('layout', '=', layoutOf(scene)).executeTakeFirst()) !== undefined;
  }

  async find(id: string): Promise<SceneRow | undefined> {
    const row = await this.database.reader
      .selectFrom('scenes')
      .leftJoin('players', 'players.id', 'player_id')
      .select(['author', 'layout', 'scenes.created_at', 'standing'])
      .where('scenes.id', '=', id)
      .where('hidden_at', 'is', null)
      .executeTakeFirst();
    if (!row) return undefined;
    return {
      author: publicName(row.author, row.standing),
      layout: jsonObjectSchema.parse(JSON.parse(row.layout)),
      createdAt: row.created_at,
    };
  }
}
