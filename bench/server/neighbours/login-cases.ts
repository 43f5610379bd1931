import { Api } from '@fairground/sdk';
import { upTo } from '../../../apps/cli/src/load/generator.ts';
import { groupRefSchema, rosterResultSchema } from '../../../packages/protocol/src/index.ts';
import { ADMIN_TOKEN } from '../../../tests/support/admin.ts';
import { must } from '../../../tests/support/must.ts';
import type { Case } from './visitors.ts';

const PUPILS = 300;
const AT_ONCE = 30;
const GIVE_UP_MS = 120_000;

export const roster: Case = {
  title: 'A roster of 300, and then sign-ins, 30 at a time',
  seconds: 25,
  ordinary: true,
  setUp: () => ({
    async run(visitors) {
      const admin = new Api(visitors.url, ADMIN_TOKEN);
      const group = must(await admin.request('POST', 'groups', groupRefSchema, { name: 'Year 7' })).value;
      const names = upTo(visitors.scaled(PUPILS)).map((number) => `Pupil ${number},7B\n`);
      const file = new Blob(['Name,Form\n', ...names], { type: 'text/csv' });
      const startedAt = performance.now();
      const { members } = must(
        await admin.request('POST', `groups/${group.id}/roster`, rosterResultSchema, file, GIVE_UP_MS),
      ).value;
      visitors.count('milliseconds for the roster', performance.now() - startedAt);
      await visitors.loop(AT_ONCE, async (turn) => {
        const { username = '', password = '' } = members[turn % members.length] ?? {};
        await visitors.insist(() => new Api(visitors.url).signIn(username, password));
        visitors.count('sign-ins');
      });
    },
  }),
};
