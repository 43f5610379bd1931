interface Link<Item> {
  item: Item;
  next: Link<Item> | undefined;
}

/** A singly linked list. Adding at the end and dropping during a sweep cost the same however long it is. */
export class LinkedList<Item> implements Iterable<Item> {
  private first: Link<Item> | undefined;
  private last: Link<Item> | undefined;
  private length = 0;

  get size(): number {
    return this.length;
  }

  add(item: Item): void {
    const link = { item, next: undefined };
    if (this.last) this.last.next = link;
    else this.first = link;
    this.last = link;
    this.length++;
  }

  get(index: number): Item {
    return this.linkAt(index).item;
  }

  set(index: number, item: Item): void {
    this.linkAt(index).item = item;
  }

  /** Gives the item that was there. */
  remove(index: number): Item {
    const link = this.linkAt(index);
    this.unlink(link, index > 0 ? this.linkAt(index - 1) : undefined);
    return link.item;
  }

  /** Removes, in one pass, every item that passes the test. */
  removeWhere(test: (item: Item) => boolean): void {
    let before: Link<Item> | undefined;
    for (let link = this.first; link; link = link.next) {
      if (test(link.item)) this.unlink(link, before);
      else before = link;
    }
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let link = this.first; link; link = link.next) yield link.item;
  }

  private linkAt(index: number): Link<Item> {
    let link = Number.isInteger(index) && index >= 0 ? this.first : undefined;
    for (let at = 0; link && at < index; at++) link = link.next;
    if (!link) throw new RangeError(`A list of ${this.length} has no item ${index}`);
    return link;
  }

  private unlink(link: Link<Item>, before: Link<Item> | undefined): void {
    if (before) before.next = link.next;
    else this.first = link.next;
    if (link === this.last) this.last = before;
    this.length--;
  }
}
