import type { Cookies } from '../../common/http/cookies.ts';
import type { Db } from '../../db/tables.ts';

/** Gives `cookies` the stored key. The first node to start stores its own. */
export async function settleCookieKey(cookies: Cookies, writer: Db): Promise<void> {
  const { pass_key } = await writer
    .updateTable('admin_state')
    .set((eb) => ({ pass_key: eb.fn.coalesce('pass_key', eb.val(cookies.key)) }))
    .returning('pass_key')
    .executeTakeFirstOrThrow();
  cookies.key = pass_key ?? cookies.key;
}
