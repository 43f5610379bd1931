import { LIMITS } from '@fairground/protocol';

/** The owner of a stored thing. */
export interface Owner {
  /** A player's id. Line clients count as one owner. */
  id: string;
  /** The owners who signed up from one address in one hour. */
  group: string;
  isBot: boolean;
}

interface Holding {
  owner: Owner;
  size: number;
}

interface Debt {
  /** How much must be deleted. */
  total: number;
  /** The part of that which comes from the oldest things, whoever has them. */
  ofAnybody: number;
}

function sum(sizes: number[]): number {
  return sizes.reduce((total, size) => total + size, 0);
}

/** Takes `amount` off the largest sizes, but none below `floor`. Of equal sizes, the first give first. Returns the cuts. */
function cutLargest(sizes: number[], amount: number, floor: number): number[] {
  const cutTo = (level: number): number =>
    sizes.reduce((total, size) => total + Math.max(0, size - level), 0);
  // A binary search for the lowest level that takes no more than the amount.
  let [level, high] = [floor, Math.max(floor, sum(sizes))];
  while (level < high) {
    const middle = Math.floor((level + high) / 2);
    if (cutTo(middle) <= amount) high = middle;
    else level = middle + 1;
  }
  let left = level > floor ? amount - cutTo(level) : 0;
  return sizes.map((size) => (size < level ? 0 : size - level + Number(left-- > 0)));
}

/** Shares out how much must be deleted to meet a budget, so that one producer cannot push out what others have stored. */
export class Quotas {
  /** By owner's id, in the order of their oldest things. */
  private readonly holdings = new Map<string, Holding>();
  private readonly owed = new Map<string, number>();
  private readonly debts = { bots: { total: 0, ofAnybody: 0 }, people: { total: 0, ofAnybody: 0 } };

  get areMet(): boolean {
    return this.debts.bots.total <= 0 && this.debts.people.total <= 0;
  }

  /** Call it for every thing, the oldest first. */
  add(owner: Owner, size: number): void {
    const holding = this.holdings.get(owner.id) ?? { owner, size: 0 };
    holding.size += size;
    this.holdings.set(owner.id, holding);
  }

  /** Bots' data goes first. People lose nothing unless their data alone is over the budget. */
  share(budget: number): void {
    const all = [...this.holdings.values()];
    const people = all.filter(({ owner }) => !owner.isBot);
    const bots = all.filter(({ owner }) => owner.isBot);
    const fairShare = Math.floor((budget * LIMITS.fairSharePercent) / 100);
    const leftForBots = Math.max(0, budget - sum(people.map(({ size }) => size)));
    this.debts.people = this.shareAmong(people, budget, fairShare);
    this.debts.bots = this.shareAmong(bots, leftForBots, fairShare);
  }

  owes(owner: Owner): boolean {
    const debt = this.debts[owner.isBot ? 'bots' : 'people'];
    return debt.total > 0 && (debt.ofAnybody > 0 || (this.owed.get(owner.id) ?? 0) > 0);
  }

  /** Notes that a thing of this owner's has been deleted. */
  pay(owner: Owner, size: number): void {
    const debt = this.debts[owner.isBot ? 'bots' : 'people'];
    const owed = this.owed.get(owner.id) ?? 0;
    debt.total -= size;
    if (owed > 0) this.owed.set(owner.id, owed - size);
    else debt.ofAnybody -= size;
  }

  /** Charges the largest groups, and in each its largest owners, until no group is above a fair share. */
  private shareAmong(holdings: Holding[], allowed: number, fairShare: number): Debt {
    const excess = Math.max(0, sum(holdings.map(({ size }) => size)) - allowed);
    const byGroup = new Map<string, Holding[]>();
    for (const holding of holdings) {
      const members = byGroup.get(holding.owner.group) ?? [];
      members.push(holding);
      byGroup.set(holding.owner.group, members);
    }
    // Among equal owners in a group, the newest loses data first, since a script's players are the newest.
    const groups = [...byGroup.values()].map((members) => members.reverse());
    const sizesOf = (members: Holding[]): number[] => members.map(({ size }) => size);
    const cuts = cutLargest(groups.map(sizesOf).map(sum), excess, fairShare);
    groups.forEach((members, at) => {
      const shares = cuts[at] ? cutLargest(sizesOf(members), cuts[at], 0) : [];
      members.forEach(({ owner }, place) => this.owed.set(owner.id, shares[place] ?? 0));
    });
    return { total: excess, ofAnybody: excess - sum(cuts) };
  }
}
