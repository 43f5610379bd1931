import { hashText } from '@fairground/protocol';
import { Api, Connection, VendingWitness, type DrawAudit, type SnapshotOf } from '@fairground/sdk';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ArcadeProcess } from '../../support/arcade-process.ts';

type Shown = SnapshotOf<'vending'>;

let arcade: ArcadeProcess;
beforeAll(async () => void (arcade = await ArcadeProcess.start()));
afterAll(() => arcade.dispose());

/** Three guesses and a new player, with `tamper` standing between the server and the witness. */
async function audit(tamper: (snapshot: Shown) => unknown, api = new Api(arcade.url)) {
  const identity = await new Api(arcade.url).createPlayer('Ann');
  const connection = new Connection({ url: arcade.url, token: identity.ok ? identity.value.token : '' });
  onTestFinished(() => connection.close());
  const created = await connection.create('vending');
  if (!created.ok) throw new Error(created.error.message);
  const { room } = created;
  const receive = room.receive.bind(room);
  room.receive = (snapshot) => void (tamper(snapshot as Shown) === 'drop' || receive(snapshot));
  const witness = new VendingWitness(room, api);
  const audits: DrawAudit[] = [];
  witness.audits.add((made) => audits.push(made));
  for (const number of [1, 2, 9, 3]) await witness.guess(number, 'mine');
  await room.act({ type: 'newPlayer', name: 'Ben' });
  await witness.settled;
  expect(audits).toHaveLength(1);
  return audits[0];
}

const second = (change: (draw: NonNullable<Shown['view']['last']>) => unknown) => (snapshot: Shown) =>
  snapshot.view.last?.nonce === 1 && change(snapshot.view.last);
const dropEnd = ({ result }: Shown) => result && 'drop';

test('an honest match holds', async () => {
  const { name, verdict, text, seed, seedHash } = await audit(() => undefined);
  expect([name, verdict, hashText(seed)]).toEqual(['Ann', 'holds', seedHash]);
  expect(text).toContain('all 3 draws');
});

test.each([
  ['a changed draw', second((draw) => (draw.drawn = (draw.drawn % 5) + 1)), 'Guess 2 drew'],
  ['a changed guess', second((draw) => (draw.guess = 5)), 'sent as 2, but played as 5'],
  ['a swapped client seed', second((draw) => (draw.clientSeed = 'theirs')), 'another client seed'],
  ['a skipped nonce', second((draw) => (draw.nonce = 7)), 'Guess 2 was accepted, but'],
  [
    'another seed with a hash to suit',
    (shown: Shown) =>
      shown.seed && Object.assign(shown, { seed: hashText(''), seedHash: hashText(hashText('')) }),
    'does not match the hash',
  ],
])('%s fails', async (_, tamper, cause) => {
  expect(await audit(tamper)).toMatchObject({ verdict: 'fails', text: expect.stringContaining(cause) });
});

test('a reveal that was missed is taken from the record', async () => {
  expect(await audit(dropEnd)).toMatchObject({ verdict: 'holds' });
});

test('a match whose seed cannot be had is not called checked', async () => {
  const noRecords = new Api(`${arcade.url}elsewhere/`);
  expect(await audit(dropEnd, noRecords)).toMatchObject({ verdict: 'unchecked', seed: undefined });
});
