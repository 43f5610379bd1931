import { VendingWitness } from '@fairground/games/vending/witness.ts';
import type { Connection, Room } from '@fairground/client';
import {
  foldText,
  isSnapshotOf,
  parseOrRefuse,
  randomId,
  type Identity,
  type Reply,
  type Snapshot,
  type Visibility,
} from '@fairground/protocol';
import {
  guessSchema,
  parseWholeNumber,
  PRIZES,
  RANKED_GUESSES,
  VENDING_MENU,
  vendingSpec,
} from '@fairground/games/vending/spec.ts';
import { Failure, orFail } from '../failure.ts';
import type { Visit } from '../text/visit.ts';
import { auditScreen, drawScreen, HELP, MENU, winningsScreen } from './screens.ts';

const NO_PLAYER = 'Error: there is no player yet. Choose option 1 to set up a new player first.';

interface Machine {
  connection: Connection;
  room: Room;
  witness: VendingWitness;
}

function snapshotOf({ snapshot }: Room): Snapshot<typeof vendingSpec> {
  if (!isSnapshotOf(snapshot, vendingSpec))
    throw new Failure('The server has changed the game in this room.');
  return snapshot;
}

/** The five-option menu, from the welcome to the exit. There is no room until the first player is set up. */
export class VendingMenu {
  private machine: Machine | undefined;
  private readonly guests = new Map<string, Identity>();
  private announcedHash: string | undefined;
  private clientSeed = '';
  private cheated = false;

  constructor(
    private readonly visit: Visit,
    private readonly settings: { clientSeed?: string; visibility: Visibility },
  ) {}

  async run(): Promise<void> {
    const { terminal } = this.visit;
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
    const { terminal } = this.visit;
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
    const { visit } = this;
    const name = await visit.askName("Enter the player's name:");
    if (name === undefined) return;
    const guest = await this.guestNamed(name);
    if (!guest.ok) return visit.terminal.say(`Error: ${guest.error.message}`);
    let machine = this.occupied;
    if (machine && machine.room.snapshot.seats[0]?.playerId === guest.value.player.id) {
      const reply = await visit.act(machine.room, { type: 'newPlayer', name });
      if (!reply.ok) return visit.terminal.say(`Error: ${reply.error.message}`);
      await machine.witness.settled;
    } else {
      // A seat belongs to one player, so somebody else gets a room of their own.
      await this.leave();
      machine = this.machine = await this.open(guest.value);
    }
    visit.terminal.say(`Hello, ${name}. You have no prizes, and have spent $0.`);
    this.announceSeeds(machine.room);
  }

  /** The player who had that name earlier in this run, or else a new one. */
  private async guestNamed(name: string): Promise<Reply<{ value: Identity }>> {
    const known = this.guests.get(foldText(name));
    if (known) return { ok: true, value: known };
    const created = await this.visit.api.createPlayer(name);
    if (created.ok) this.guests.set(foldText(name), created.value);
    return created;
  }

  private async open(guest: Identity): Promise<Machine> {
    const { visit } = this;
    const { terminal } = visit;
    const { connection, api } = visit.signInAs(guest);
    const { room } = orFail(await connection.create('vending', {}, { visibility: this.settings.visibility }));
    const witness = new VendingWitness(room, api, (action) => visit.act(room, action));
    witness.audits.add((audit) => {
      this.cheated ||= audit.verdict === 'fails';
      terminal.say(...auditScreen(audit, visit.recordLink(audit.matchId)));
    });
    room.notices.add(({ message }) => terminal.say(message));
    terminal.say(`Others can watch at ${visit.link(`rooms/${room.id}`)}`);
    return { connection, room, witness };
  }

  /** Once a match. The client seed is picked after the hash is known, so the server cannot fit its seed to it. */
  private announceSeeds({ snapshot: { seedHash } }: Room): void {
    if (seedHash === this.announcedHash) return;
    this.announcedHash = seedHash;
    this.clientSeed = this.settings.clientSeed ?? randomId();
    this.visit.terminal.say(`Seed hash: ${seedHash}`, `Client seed: ${this.clientSeed}`);
  }

  private async guess({ room, witness }: Machine): Promise<void> {
    const { terminal } = this.visit;
    // A match that reaches its limit is followed by another, unasked.
    this.announceSeeds(room);
    const answer = await terminal.ask(`Guess a number from 1 to ${PRIZES.length}:`);
    if (answer === undefined) return;
    const number = parseOrRefuse(guessSchema, parseWholeNumber(answer), 'invalid_action');
    let { last } = snapshotOf(room).view;
    const stop = room.snapshots.add(() => (last = snapshotOf(room).view.last ?? last));
    const reply = number.ok ? await witness.guess(number.value, this.clientSeed) : number;
    stop();
    if (!reply.ok) terminal.say(`Error: ${reply.error.message} Nothing was charged.`);
    else if (last) terminal.say(...drawScreen(last));
    const { counts, view } = snapshotOf(room);
    if (reply.ok && counts && view.guesses === RANKED_GUESSES)
      terminal.say('Your score is final. It goes on the high scores when you exit the game.');
  }

  private showWinnings(room: Room): void {
    const { seats, view } = snapshotOf(room);
    this.visit.terminal.say(...winningsScreen(seats[0]?.name ?? '', view));
  }

  /** Ends and checks the game in play, and gives up its room. */
  private async leave(): Promise<void> {
    const room = this.occupied?.room;
    if (room) {
      await this.visit.act(room, { type: 'exit' });
      await room.leave();
    }
    await this.machine?.witness.settled;
    this.machine?.connection.close();
  }

  private async exit(): Promise<void> {
    const room = this.occupied?.room;
    if (room) this.showWinnings(room);
    await this.leave();
    this.visit.terminal.say('Thank you for playing. Goodbye!');
  }
}
