import { Api, Connection } from '@fairground/sdk';
import { acceptInvite, button, expect, inviteLink, leaveMatch, test } from './support/fixtures.ts';

test('a creator removes a player and starts without the rest, and a latecomer queues', async ({
  visit,
  arcade,
}) => {
  const { token } = (await new Api(arcade.url).createPlayer('Ada')).value;
  const connection = new Connection({ url: arcade.url, token });
  const { room } = await connection.create('disks', { seats: 3 }, { inviteOnly: true });
  const { code } = (await new Api(arcade.url, token).createTransfer()).value;
  const host = await visit(`transfer#${code}`);
  await button(host, 'Use this code').click();
  await expect(button(host, 'Player: Ada')).toBeVisible();
  await host.goto(new URL(`/rooms/${room.id}`, host.url()).href);
  const invite = await inviteLink(host);
  connection.close();

  const guest = await visit(invite);
  await acceptInvite(guest, 'Bo');
  await expect(button(guest, 'Start without the others')).toBeHidden();
  await button(host, 'Remove Bo').click();
  await button(host, 'Remove').click();
  await expect(guest.getByText('removed you')).toBeVisible();
  await button(host, 'Start without the others').click();
  await expect(host.getByRole('region', { name: 'Lobby' })).toBeHidden();

  const late = await visit(invite);
  await acceptInvite(late, 'Cy');
  await expect(late.getByText('You will play in the next match')).toBeVisible();
  await button(late, 'Close').click();
  await leaveMatch(host);
  await expect(host.getByRole('region', { name: 'Summary' })).toBeVisible();
});
