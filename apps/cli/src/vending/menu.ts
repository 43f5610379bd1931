import { VendingWitness, type Room } from '@fairground/client';
import {
  guessSchema,
  isSnapshotOf,
  parseOrRefuse,
  PRIZES,
  randomId,
  VENDING_MENU,
  type SnapshotOf,
  type Visibility,
} from '@fairground/protocol';
import { Failure, orFail } from '../failure.ts';
import type { Visit } from '../text/visit.ts';
import { auditScreen, drawScreen, HELP, MENU, winningsScreen } from './screens.ts';

const NO_PLAYER = 'Error: there is no player yet. Choose option 1 to set up a new player first.';

interface Machine {
  room: Room;
  witness: VendingWitness;
}

/** NaN for anything but digits, since `Number` would also take a blank line, `0x2` and `1e0`. */
function parseWholeNumber(answer: string): number {
  const digits = answer.normalize('NFKC');
  return /^\d+$/.test(digits) ? Number(digits) : NaN;
}

function snapshotOf({ snapshot }: Room): SnapshotOf<'vending'> {
  if (!isSnapshotOf(snapshot, 'vending')) throw new Failure('The server has changed the game in this room.');
  return snapshot;
}

/** The five-option menu, from the welcome to the exit. There is no room until the first player is set up. */
export class VendingMenu {
  private machine: Machine | undefined;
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
    let machine = this.occupied;
    if (machine) {
      const reply = await visit.act(machine.room, { type: 'newPlayer', name });
      if (!reply.ok) return visit.terminal.say(`Error: ${reply.error.message}`);
      await machine.witness.settled;
    } else machine = this.machine = await this.open(name);
    visit.terminal.say(`Hello, ${name}. You have no prizes, and have spent $0.`);
    this.announceSeeds(machine.room);
  }

  private async open(name: string): Promise<Machine> {
    const { visit } = this;
    const { terminal } = visit;
    const { connection, api } = await visit.signIn(name);
    const { room } = orFail(await connection.create('vending', {}, { visibility: this.settings.visibility }));
    const witness = new VendingWitness(room, api, (action) => visit.act(room, action));
    witness.audits.add((audit) => {
      this.cheated ||= audit.verdict === 'fails';
      terminal.say(...auditScreen(audit, visit.recordLink(audit.matchId)));
    });
    room.notices.add(({ message }) => terminal.say(message));
    terminal.say(`Others can watch at ${visit.link(`rooms/${room.id}`)}`);
    return { room, witness };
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
  }

  private showWinnings(room: Room): void {
    const { seats, view } = snapshotOf(room);
    this.visit.terminal.say(...winningsScreen(seats[0]?.name ?? '', view));
  }

  private async exit(): Promise<void> {
    const { visit } = this;
    const room = this.occupied?.room;
    if (room) {
      this.showWinnings(room);
      await visit.act(room, { type: 'exit' });
      await room.leave();
    }
    await this.machine?.witness.settled;
    visit.terminal.say('Thank you for playing. Goodbye!');
  }
}
