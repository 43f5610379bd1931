import {
  arcadeSettingsSchema,
  DEFAULT_ARCADE_NAME,
  foldText,
  refuse,
  type ArcadeSettings,
  type Reply,
} from '@fairground/protocol';
import { isSameSecret } from '../../common/same-secret.ts';
import type { Db } from '../../db/tables.ts';

const DEFAULTS: ArcadeSettings = {
  name: DEFAULT_ARCADE_NAME,
  welcome: '',
  disabledGames: [],
  joinCode: null,
  membersOnly: false,
  setupDone: false,
  screenKey: null,
};

const storedSchema = arcadeSettingsSchema.partial();

/** What a connection showed in order to be let in. It is checked again when the settings change. */
export interface Credentials {
  joinCode?: string | null;
  screenKey?: string;
  isMember: boolean;
}

export async function readStoredSettings(db: Db): Promise<Partial<ArcadeSettings>> {
  const row = await db.selectFrom('admin_state').select('settings').executeTakeFirst();
  return storedSchema.parse(JSON.parse(row?.settings ?? '{}'));
}

/** This node's copy of the settings in force. A flag wins over a stored setting. */
export class LiveSettings {
  current: ArcadeSettings;
  readonly flags: Partial<ArcadeSettings>;

  constructor({ joinCode, membersOnly }: { joinCode?: string; membersOnly?: boolean } = {}) {
    this.flags = {
      ...(joinCode !== undefined && { joinCode }),
      ...(membersOnly !== undefined && { membersOnly }),
    };
    this.current = { ...DEFAULTS, ...this.flags };
  }

  async refresh(db: Db): Promise<void> {
    this.current = { ...DEFAULTS, ...(await readStoredSettings(db)), ...this.flags };
  }

  checkGame(game: string): Reply {
    return this.current.disabledGames.includes(game) ? refuse('game_disabled') : { ok: true };
  }

  isScreenKey(token: string | undefined): boolean {
    const { screenKey } = this.current;
    return token !== undefined && screenKey !== null && isSameSecret(token, screenKey);
  }

  stillAdmits({ joinCode, screenKey, isMember }: Credentials): boolean {
    if (screenKey !== undefined) return this.isScreenKey(screenKey);
    const { joinCode: wanted, membersOnly } = this.current;
    return (isMember || !membersOnly) && (wanted === null || foldText(wanted) === foldText(joinCode ?? ''));
  }
}
