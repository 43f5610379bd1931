/** Things in a queue for each address, so that whoever has the most can be made to give one up. */
export class QueuesByAddress<Item> {
  private readonly queues = new Map<string, Set<Item>>();
  private readonly addresses = new Map<Item, string>();

  get size(): number {
    return this.addresses.size;
  }

  get items(): Iterable<Item> {
    return this.addresses.keys();
  }

  /** Puts it last, wherever it was. Returns that address's queue. */
  add(address: string, item: Item): ReadonlySet<Item> {
    this.delete(item);
    const queue = this.queues.get(address) ?? new Set();
    this.queues.set(address, queue.add(item));
    this.addresses.set(item, address);
    return queue;
  }

  /** Says whether it was there. */
  delete(item: Item): boolean {
    const address = this.addresses.get(item);
    if (address === undefined) return false;
    const queue = this.queues.get(address);
    if (queue?.delete(item) && queue.size === 0) this.queues.delete(address);
    return this.addresses.delete(item);
  }

  firstOfLongest(): Item | undefined {
    let longest = new Set<Item>();
    for (const queue of this.queues.values()) if (queue.size > longest.size) longest = queue;
    const [first] = longest;
    return first;
  }
}
