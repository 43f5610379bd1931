import { BOT_KEY_PREFIX } from '@fairground/protocol';
import { Failure, orFail } from 'fairground/game';
import type { SignedIn, Session } from '../session/session.ts';
import { describeCause } from '../common/failure.ts';
import type { IdentityFile } from './identity.ts';

/** Signs in as the key's owner's bot. Nothing is kept on this computer, which others may use. */
export async function signInOwnedBot(session: Session, file: IdentityFile, key: string): Promise<SignedIn> {
  if (!new RegExp(`^${BOT_KEY_PREFIX}\\w+$`).test(key))
    throw new Failure(
      `That is not a bot key, which starts with ${BOT_KEY_PREFIX}. Make one at ${session.link('bots')}`,
    );
  const saved = file.read();
  const identity = orFail(
    await session.patiently(() => session.apiFor(key).signInBot(file.name, saved)),
  ).value;
  session.endAtClose(identity.token);
  const before = saved === undefined ? undefined : await session.apiFor(saved).me();
  // The bot that ran here without a key now has an owner, so the token that was saved for it must end.
  if (saved && before?.ok && before.value.player.id === identity.player.id) session.endAtClose(saved);
  return session.signIn(identity);
}

/** Signs in as the player in the file, or as a new bot that is then kept there. */
export async function signInBot(session: Session, file: IdentityFile): Promise<SignedIn> {
  const { terminal } = session;
  session.requireEntry(`Give --key, with your bot key from ${session.link('bots')}`);
  const saved = file.read();
  if (saved !== undefined) {
    const me = await session.patiently(() => session.apiFor(saved).me());
    if (me.ok) return session.signIn({ player: me.value.player, token: saved });
    if (me.error.code !== 'invalid_token') throw new Failure(me.error.message);
    terminal.say(`The server no longer knows ${file.name}, so it plays as a new bot of that name.`);
  }
  const identity = orFail(await session.patiently(() => session.api.createPlayer(file.name, true))).value;
  try {
    file.write(identity.token);
  } catch (error) {
    terminal.say(
      `Cannot save ${file.path}: ${describeCause(error)}`,
      'The next run will be a new player. Set XDG_CONFIG_HOME to a folder that you can write to.',
    );
  }
  return session.signIn(identity);
}
