import {
  randomId,
  SCREEN_KEY_PREFIX,
  settingsChangeSchema,
  settingsResponseSchema,
  type ArcadeSettings,
  type AuditEntry,
  type SettingsResponse,
} from '@fairground/protocol';
import { isDeepStrictEqual } from 'node:util';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { answers, FOR_ADMIN, type App } from '../../common/http/route.ts';
import { readStoredSettings } from '../settings/live-settings.ts';
import { applyChange, type ChangeServices } from './apply-change.ts';
import { audited } from './audit.ts';

const SCREEN_KEY_LENGTH = 26;
const FLAG_NAMES: Record<string, string> = { joinCode: '--join-code', membersOnly: '--members-only' };

export function addSettingsRoutes(app: App, services: ChangeServices): void {
  const { arcade, catalog, enforcer } = services;
  const show = (): SettingsResponse => ({ ...arcade.current, setByFlag: Object.keys(arcade.flags) });

  /** The log names the settings that changed, and not their values, since some are secrets. */
  async function store(
    action: AuditEntry['action'],
    changes: Partial<ArcadeSettings>,
  ): Promise<SettingsResponse> {
    const storing = audited(services, async (db) => {
      const settings = JSON.stringify({ ...(await readStoredSettings(db)), ...changes });
      await db.updateTable('admin_state').set({ settings }).execute();
      return { action, detail: action === 'changeSettings' ? Object.keys(changes).join(', ') : undefined };
    });
    await applyChange(services, storing);
    return show();
  }

  app.get(
    '/admin/settings',
    answers('The settings in force', settingsResponseSchema, FOR_ADMIN),
    async () => {
      await enforcer.enforce();
      return show();
    },
  );

  app.patch(
    '/admin/settings',
    answers('Change some settings, at once and on every node', settingsResponseSchema, {
      ...FOR_ADMIN,
      body: settingsChangeSchema,
    }),
    async ({ body: { screenKey: _key, setByFlag: _flags, ...asked } }) => {
      const unknown = asked.disabledGames?.find((game) => !catalog.find(game));
      if (unknown !== undefined)
        throw new HttpRefusal(
          'invalid_request',
          `disabledGames: each must be one of: ${catalog.ids.join(', ')}`,
        );
      if (asked.joinCode === '') asked.joinCode = null;
      if (asked.disabledGames) asked.disabledGames = [...new Set(asked.disabledGames)];
      await enforcer.enforce();
      const current: Record<string, unknown> = arcade.current;
      const changed = Object.entries(asked).filter(
        ([name, value]) => !isDeepStrictEqual(value, current[name]),
      );
      const [fixed] = changed.find(([name]) => name in arcade.flags) ?? [];
      if (fixed)
        throw new HttpRefusal(
          'set_by_flag',
          `The server was started with ${FLAG_NAMES[fixed]}, which decides ${fixed}.`,
        );
      return changed.length === 0 ? show() : store('changeSettings', Object.fromEntries(changed));
    },
  );

  app.post(
    '/admin/screen-key',
    answers('Make the token that can only watch. Any earlier one ends.', settingsResponseSchema, FOR_ADMIN),
    () => store('newScreenKey', { screenKey: SCREEN_KEY_PREFIX + randomId(SCREEN_KEY_LENGTH) }),
  );

  app.delete(
    '/admin/screen-key',
    answers('End the token that can only watch', settingsResponseSchema, FOR_ADMIN),
    () => store('revokeScreenKey', { screenKey: null }),
  );
}
