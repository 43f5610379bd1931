import {
  Failure,
  foldText,
  parseOrRefuse,
  randomId,
  type Identity,
  type Reply,
  type TextArcade,
  type TextPlayer,
  type TextRoom,
  type TextTerminal,
  type Visibility,
} from 'fairground/game';
import { guessSchema, parseWholeNumber, PRIZES, RANKED_GUESSES, VENDING_MENU, vendingSpec } from '../spec.ts';
import { VendingWitness } from '../witness.ts';
import { auditScreen, drawScreen, HELP, MENU, winningsScreen } from './screens.ts';

type Room = TextRoom<typeof vendingSpec>;

const NO_PLAYER = 'Error: there is no player yet. Choose option 1 to set up a new player first.';

interface Machine {
  player: TextPlayer;
  room: Room;
  witness: VendingWitness;
}

/** The five-option menu, from the welcome to the exit. There is no room until the first player is set up. */
export class VendingMenu {
  private machine: Machine | undefined;
  private readonly guests = new Map<string, Identity>();
  private announcedHash: string | undefined;
  private clientSeed = '';
  private cheated = false;

  constructor(
    private readonly terminal: TextTerminal,
    private readonly arcade: TextArcade,
    private readonly settings: { clientSeed?: string; visibility: Visibility },
  ) {}

  async run(): Promise<void> {
    const { terminal } = this;
    terminal.say('Welcome to the Lucky Vending Machine');
    for (;;) {
      terminal.say('', ...MENU);
      const answer = await terminal.ask('Choose an option:');
      const option = parseWholeNumber(answer ?? '');
      if (answer === undefined || option === VENDING_MENU.length) break;
      await this.choose(option, answer);
    }
    await this.exit();
    if (this.cheated) throw new Failure('The draws did not pass their check. Do not trust this server.');
  }

  /** Undefined before option 1, and again if the server has closed the room. */
  private get occupied(): Machine | undefined {
    return this.machine?.room.notice ? undefined : this.machine;
  }

  private async choose(option: number, answer: string): Promise<void> {
    const { terminal } = this;
    const machine = this.occupied;
    switch (option) {
      case 1:
        return this.setUpPlayer();
      case 2:
        return machine ? this.guess(machine) : terminal.say(NO_PLAYER);
      case 3:
        return machine ? this.showWinnings(machine.room) : terminal.say(NO_PLAYER);
      case 4:
        return terminal.say(...HELP);
      default: {
        const choice = answer === '' ? 'a blank line' : `"${answer}"`;
        terminal.say(`Error: ${choice} is not an option. Type a number from 1 to ${VENDING_MENU.length}.`);
      }
    }
  }

  private async setUpPlayer(): Promise<void> {
    const { terminal } = this;
    const name = this.arcade.memberName ?? (await terminal.askName("Enter the player's name:"));
    if (name === undefined) return;
    const guest = await this.guestNamed(name);
    if (!guest.ok) return terminal.say(`Error: ${guest.error.message}`);
    let machine = this.occupied;
    if (machine && machine.room.snapshot.seats[0]?.playerId === guest.value.player.id) {
      const reply = await machine.room.act({ type: 'newPlayer', name });
      if (!reply.ok) return terminal.say(`Error: ${reply.error.message}`);
      await machine.witness.settled;
    } else {
      // A seat belongs to one player, so somebody else gets a room of their own.
      await this.leave();
      machine = this.machine = await this.open(guest.value);
    }
    terminal.say(`Hello, ${name}. You have no prizes, and have spent $0.`);
    this.announceSeeds(machine.room);
  }

  /** The player who had that name earlier in this run, or else a new one. */
  private async guestNamed(name: string): Promise<Reply<{ value: Identity }>> {
    const known = this.guests.get(foldText(name));
    if (known) return { ok: true, value: known };
    const created = await this.arcade.playerNamed(name);
    if (created.ok) this.guests.set(foldText(name), created.value);
    return created;
  }

  private async open(guest: Identity): Promise<Machine> {
    const { terminal, arcade } = this;
    const player = arcade.signIn(guest);
    const room = await player.open(vendingSpec, {}, { visibility: this.settings.visibility });
    const witness = new VendingWitness(room, player.api);
    witness.audits.add((audit) => {
      this.cheated ||= audit.verdict === 'fails';
      terminal.say(...auditScreen(audit, arcade.recordLink(audit.matchId)));
    });
    room.notices.add(({ message }) => terminal.say(message));
    terminal.say(`Others can watch at ${arcade.link(`rooms/${room.id}`)}`);
    return { player, room, witness };
  }

  /** Once a match. The client seed is picked after the hash is known, so the server cannot fit its seed to it. */
  private announceSeeds({ snapshot: { seedHash } }: Room): void {
    if (seedHash === this.announcedHash) return;
    this.announcedHash = seedHash;
    this.clientSeed = this.settings.clientSeed ?? randomId();
    this.terminal.say(`Seed hash: ${seedHash}`, `Client seed: ${this.clientSeed}`);
  }

  private async guess({ room, witness }: Machine): Promise<void> {
    const { terminal } = this;
    // A match that reaches its limit is followed by another, unasked.
    this.announceSeeds(room);
    const answer = await terminal.ask(`Guess a number from 1 to ${PRIZES.length}:`);
    if (answer === undefined) return;
    const number = parseOrRefuse(guessSchema, parseWholeNumber(answer), 'invalid_action');
    let { last } = room.snapshot.view;
    const stop = room.snapshots.add(() => (last = room.snapshot.view.last ?? last));
    const reply = number.ok ? await witness.guess(number.value, this.clientSeed) : number;
    stop();
    if (!reply.ok) terminal.say(`Error: ${reply.error.message} Nothing was charged.`);
    else if (last) terminal.say(...drawScreen(last));
    const { counts, view } = room.snapshot;
    if (reply.ok && counts && view.guesses === RANKED_GUESSES)
      terminal.say('Your score is final. It goes on the high scores when you exit the game.');
  }

  private showWinnings(room: Room): void {
    const { seats, view } = room.snapshot;
    this.terminal.say(...winningsScreen(seats[0]?.name ?? '', view));
  }

  /** Ends and checks the game in play, and gives up its room. */
  private async leave(): Promise<void> {
    const room = this.occupied?.room;
    if (room) {
      await room.act({ type: 'exit' });
      await room.leave();
    }
    await this.machine?.witness.settled;
    this.machine?.player.close();
  }

  private async exit(): Promise<void> {
    const room = this.occupied?.room;
    if (room) this.showWinnings(room);
    await this.leave();
    this.terminal.say('Thank you for playing. Goodbye!');
  }
}
