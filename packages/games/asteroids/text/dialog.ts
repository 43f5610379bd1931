import { isQuit, type TextTerminal } from 'fairground/game';
import {
  COLOR_CHOICES,
  COLOR_RULE,
  describeRange,
  fitsRange,
  placeRanges,
  REACH,
  readColor,
  readWholeNumber,
  SCENE_RANGES,
  SCREEN,
  wholeNumberRule,
  type Range,
  type Scene,
} from '../scene/index.ts';

/** Unwinds the dialog from whichever question was open. */
class Abandoned extends Error {}

/** Asks for each part of a scene in turn, and again until the answer fits. */
class Dialog {
  constructor(private readonly terminal: TextTerminal) {}

  async scene(givenAuthor: string | undefined): Promise<Scene> {
    const author = givenAuthor ?? (await this.terminal.askName('Your name, for the copyright line:'));
    if (author === undefined) throw new Abandoned();
    const asteroids = await this.list('asteroids', async (number) => {
      const size = await this.number(`Asteroid ${number} size`, SCENE_RANGES.size);
      return { ...(await this.place(`Asteroid ${number}`, size)), size };
    });
    const score = await this.number('Score', SCENE_RANGES.score);
    const lives = await this.number('Lives left', SCENE_RANGES.lives);
    const ship = await this.craft('Ship', REACH.ship);
    const aliens = await this.list('aliens', (number) => this.craft(`Alien ${number}`, REACH.alien));
    return { author, score, lives, ship, aliens, asteroids };
  }

  private async list<Item>(
    noun: 'asteroids' | 'aliens',
    askFor: (number: number) => Promise<Item>,
  ): Promise<Item[]> {
    const count = await this.number(`Number of ${noun}`, SCENE_RANGES[noun]);
    const items: Item[] = [];
    while (items.length < count) items.push(await askFor(items.length + 1));
    return items;
  }

  private async craft(name: string, reach: number): Promise<Scene['ship']> {
    const place = await this.place(name, reach);
    return { ...place, color: await this.ask(`${name} colour`, COLOR_CHOICES, COLOR_RULE, readColor) };
  }

  private async place(name: string, reach: number): Promise<{ x: number; y: number }> {
    const { x, y } = placeRanges(reach);
    return { x: await this.number(`${name} x`, x), y: await this.number(`${name} y`, y) };
  }

  private number(field: string, range: Range): Promise<number> {
    return this.ask(field, describeRange(range), wholeNumberRule(range), (answer) => {
      const value = readWholeNumber(answer);
      return fitsRange(value, range) ? value : undefined;
    });
  }

  private async ask<Value>(
    field: string,
    choices: string,
    rule: string,
    read: (answer: string) => Value | undefined,
  ): Promise<Value> {
    for (;;) {
      const answer = await this.terminal.ask(`${field} (${choices}):`);
      if (answer === undefined || isQuit(answer)) throw new Abandoned();
      const value = read(answer);
      if (value !== undefined) return value;
      this.terminal.say(`${field} ${rule}.`);
    }
  }
}

/** Undefined if the input ends, or the answer is `q`, before the scene is whole. */
export async function askForScene(
  terminal: TextTerminal,
  author: string | undefined,
): Promise<Scene | undefined> {
  terminal.say(
    `Build an Asteroids scene on a screen of ${SCREEN.width} x ${SCREEN.height}. Answer q to stop.`,
    "x and y give an object's centre, from the top left. An asteroid's size is its radius.",
  );
  try {
    return await new Dialog(terminal).scene(author);
  } catch (error) {
    if (error instanceof Abandoned) return undefined;
    throw error;
  }
}
