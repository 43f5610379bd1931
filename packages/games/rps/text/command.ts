import { defineCommand, nameSchema, orFail } from 'fairground/game';
import { rpsSpec, soleOpponentSchema } from '../spec.ts';
import { RpsPlay } from './play.ts';

const { shape } = rpsSpec.options;

export default defineCommand({
  name: 'rps',
  description: 'play rock, paper, scissors as text',
  roomArgument: "a duel to join: an invite link, or a room's id",
  flags: {
    name: {
      value: 'name',
      help: 'your name, which is otherwise the first line',
      schema: nameSchema.optional(),
    },
    opponent: {
      value: 'who',
      help: 'random, expert, or player for a duel by invite link',
      schema: soleOpponentSchema.default('random'),
    },
    quickMatch: { help: 'duel whoever else is waiting' },
    wins: { value: 'count', help: 'wins that take a duel', schema: shape.wins, numeric: true },
    turnSeconds: {
      value: 'seconds',
      help: 'time for a throw in a duel',
      schema: shape.turnSeconds,
      numeric: true,
    },
    countIn: { help: 'three presses a round (ONE, TWO, throw) instead of one' },
    unlisted: { help: 'keep the room out of the hall' },
  },
  async run(host, { wins, turnSeconds, ...flags }) {
    const arcade = await host.connect();
    const { terminal } = host;
    const name = arcade.memberName ?? flags.name ?? (await terminal.askName('Your name:'));
    if (name === undefined) return;
    const player = arcade.signIn(orFail(await arcade.playerNamed(name)).value);
    const quickMatch = Boolean(flags.quickMatch);
    const opponent = quickMatch ? 'player' : flags.opponent;
    const visibility = flags.unlisted ? 'unlisted' : 'public';
    const settings = { visibility, quickMatch, inviteOnly: opponent === 'player' } as const;
    const room = await (host.room
      ? player.join(rpsSpec, host.room)
      : player.open(rpsSpec, { opponent, wins, turnSeconds }, settings));
    const address = arcade.link(`rooms/${room.id}`);
    terminal.say(`Others can watch at ${address}`);
    if (room.invite && room.snapshot.lobby)
      terminal.say(
        `Invite link, for a browser or for "fairground rps LINK": ${address}#invite=${room.invite}`,
      );
    await new RpsPlay(terminal, arcade, room, player.id, flags.countIn ? 'press' : 'throw').run();
  },
});
