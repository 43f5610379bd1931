/*
 * A browser that translates a page takes its text nodes out, and puts <font> elements in their place. React still holds
 * the old nodes, so its updates would go unseen, and removing one would throw.
 *
 * This module keeps the list of children that React believes each translated element to have. When React next touches
 * a node that was taken out, the element gets that list back first. The browser then translates the new text.
 */

/** Names are in <bdi>. Codes, commands, hashes and keys are in the others. */
const NEVER_TRANSLATED = 'bdi, code, pre, kbd';

const ownChildren = new WeakMap<Node, Node[]>();
/** The parent that React believes each child of a translated element to have. */
const ownParents = new WeakMap<Node, Node>();
/** React removes nodes with `removeChild` and `textContent`, so a text that left in another way was translated. */
const removedByPage = new WeakSet<Node>();

function isFont(node: Node): boolean {
  return node.nodeName === 'FONT';
}

function isTranslation({ addedNodes, removedNodes, target }: MutationRecord): boolean {
  const wasTaken = (node: Node): boolean =>
    (node instanceof Text || isFont(node)) && node.parentNode !== target && !removedByPage.has(node);
  return [...addedNodes].some(isFont) || [...removedNodes].some(wasTaken);
}

/** Takes `out` from a list of children, and adds `into` before `next`, or else at the end. */
function replaced(children: Node[], out: NodeList, into: NodeList, next: Node | null): Node[] {
  const changed = new Set([...out, ...into]);
  const kept = children.filter((child) => !changed.has(child));
  const at = next ? kept.indexOf(next) : -1;
  return kept.toSpliced(at < 0 ? kept.length : at, 0, ...into);
}

function remember(parent: Node, children: Node[]): void {
  ownChildren.set(parent, children);
  for (const child of children) ownParents.set(child, parent);
}

/** Works out an element's children from before it was translated, by undoing the changes on paper. */
function childrenBefore(parent: Node, records: MutationRecord[]): Node[] {
  let children: Node[] = [...parent.childNodes];
  for (const { target, type, oldValue, addedNodes, removedNodes, nextSibling } of records.toReversed()) {
    if (type === 'childList' && target === parent)
      children = replaced(children, addedNodes, removedNodes, nextSibling);
    // A translator may join neighbouring texts in the first of them, before it takes them out.
    else if (target instanceof Text && target.parentNode !== parent && children.includes(target))
      target.data = oldValue ?? '';
  }
  return children.filter((child) => !isFont(child));
}

function note(records: MutationRecord[]): void {
  const translated = new Set(records.filter(isTranslation).map(({ target }) => target));
  for (const parent of translated)
    if (!ownChildren.has(parent)) remember(parent, childrenBefore(parent, records));
  for (const { target, addedNodes, removedNodes, nextSibling } of records) {
    const children = translated.has(target) ? undefined : ownChildren.get(target);
    if (children) remember(target, replaced(children, removedNodes, addedNodes, nextSibling));
    for (const node of addedNodes) {
      if (!(node instanceof HTMLElement)) continue;
      if (node.matches(NEVER_TRANSLATED)) node.translate = false;
      for (const inner of node.querySelectorAll<HTMLElement>(NEVER_TRANSLATED)) inner.translate = false;
    }
  }
}

/** Elements that are in their place are not moved, since that would take the focus from them. */
function restore(parent: Node): void {
  const children = ownChildren.get(parent);
  if (!children) return;
  ownChildren.delete(parent);
  for (const child of [...parent.childNodes]) {
    if (!children.includes(child) && (isFont(child) || child instanceof Text)) child.remove();
  }
  children.forEach((child, index) => {
    const current = parent.childNodes[index];
    if (!current) parent.appendChild(child);
    else if (current !== child) current.before(child);
  });
}

/** Runs `before` ahead of each assignment to a property that every node has. */
function beforeSetting(property: 'nodeValue' | 'textContent', before: (node: Node) => void): void {
  const native = Object.getOwnPropertyDescriptor(Node.prototype, property);
  Object.defineProperty(Node.prototype, property, {
    ...native,
    set(this: Node, value: unknown) {
      before(this);
      native?.set?.call(this, value);
    },
  });
}

/** Keeps all that React draws under `root` working and current while the browser translates it. */
export function supportTranslation(root: Element): void {
  const observer = new MutationObserver(note);
  observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });

  const putBack = (node: Node | null, parent?: Node): void => {
    if (!node || (node.isConnected && (!parent || node.parentNode === parent))) return;
    note(observer.takeRecords());
    const own = ownParents.get(node);
    if (!own || own === node.parentNode) return;
    restore(own);
    // The observer must not take these changes for a translation.
    observer.takeRecords();
  };

  const removeChild = Reflect.get(Node.prototype, 'removeChild');
  const insertBefore = Reflect.get(Node.prototype, 'insertBefore');
  Object.assign(Node.prototype, {
    removeChild(this: Node, child: Node): Node {
      putBack(child, this);
      removedByPage.add(child);
      return removeChild.call(this, child);
    },
    insertBefore(this: Node, node: Node, next: Node | null): Node {
      putBack(next, this);
      return insertBefore.call(this, node, next);
    },
  });
  beforeSetting('nodeValue', putBack);
  beforeSetting('textContent', (element) => {
    for (const child of element.childNodes) removedByPage.add(child);
    ownChildren.delete(element);
  });
}
