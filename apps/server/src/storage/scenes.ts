import { hashText, sceneLayoutSchema, type Player, type Scene, type SceneLayout } from '@fairground/protocol';
import type { Clock } from '../clock.ts';
import type { Database } from './tables.ts';

/** 80 bits. */
const ID_LENGTH = 20;

export interface SceneRow {
  author: string;
  layout: SceneLayout;
  createdAt: number;
}

/** Stored scenes. One never changes, so a link to it always shows the same picture. */
export class Scenes {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Gives the scene's id, which is the same each time that one player stores one scene. */
  async add(player: Player, { author, ...rest }: Scene): Promise<string> {
    const layout = JSON.stringify(rest);
    const id = hashText(JSON.stringify([player.id, author, layout])).slice(0, ID_LENGTH);
    await this.database.writer
      .insertInto('scenes')
      .values({ id, player_id: player.id, author, layout, created_at: this.clock.now() })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .execute();
    return id;
  }

  async find(id: string): Promise<SceneRow | undefined> {
    const row = await this.database.reader
      .selectFrom('scenes')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    if (!row) return undefined;
    return {
      author: row.author,
      layout: sceneLayoutSchema.parse(JSON.parse(row.layout)),
      createdAt: row.created_at,
    };
  }
}
