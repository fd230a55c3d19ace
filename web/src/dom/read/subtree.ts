import { listen } from '../events.js';
import { watchSecrets } from './secrets.js';
import { isElement, isFrame, isInside, isShadowRoot, OWN_UI, parentOf, type Root, viewOf } from './tree.js';

type Tree = Document | ShadowRoot;
type Visitor = (tree: Tree) => () => void;

/** With more elements than this, the search for new trees is too slow to make at each read. */
const LARGE = 5000;
/** A large page is still searched this often, since a shadow root can be attached to an old element unseen. */
const SCAN_EVERY_MS = 1000;

const innerTreeOf = (element: Element) => element.shadowRoot ?? (isFrame(element) ? (element as HTMLIFrameElement).contentDocument : null);

/** A root with the open shadow roots and same-origin frames under it. It does nothing while the page is idle. */
export class Subtree {
  /** Each tree, with how to end each visitor's stay in it. */
  readonly #trees = new Map<Tree, Map<Visitor, () => void>>();
  readonly #visitors = new Set<Visitor>();
  readonly #outer: Tree[];
  readonly #observers = new Set<MutationObserver>();
  readonly #hearers: ((record: MutationRecord) => void)[] = [];
  /** The elements that the latest scan met, when it was, and those that have been added since. */
  #size = 0;
  #scannedAt = 0;
  #added: Element[] = [];

  constructor(readonly root: Root) {
    const home = root.getRootNode();
    this.#outer = [(root.ownerDocument ?? root) as Document, ...(isShadowRoot(home) ? [home] : [])];
    for (const tree of this.#outer) this.#trees.set(tree, new Map());
    this.scan();
    this.visit(watchSecrets);
    // A frame has to be known before it is used, since its events never come out of it.
    this.visit((tree) => listen(tree, ['load', 'pointerover'], this.#meetFrame));
  }

  readonly #meetFrame = ({ type, target }: Event): void => {
    if (!isElement(target) || !isFrame(target) || !this.holds(target)) return;
    // A script that writes into a frame keeps its document, and wipes out its listeners.
    const inner = (target as HTMLIFrameElement).contentDocument;
    if (type === 'load' && inner) this.#drop(inner);
    this.scan();
  };

  /** Calls a visitor for each tree, now and as more are found. Returns the function that ends its stay. */
  visit(visitor: Visitor): () => void {
    this.#visitors.add(visitor);
    for (const [tree, leavers] of this.#trees) leavers.set(visitor, visitor(tree));
    return () => {
      this.#visitors.delete(visitor);
      for (const leavers of this.#trees.values()) {
        leavers.get(visitor)?.();
        leavers.delete(visitor);
      }
    };
  }

  /** Listens as early as can be in each tree: at its window, or in a shadow root for what stays inside. */
  listen(types: string[], listener: (event: Event) => void): () => void {
    return this.visit((tree) => listen(isShadowRoot(tree) ? tree : (viewOf(tree) ?? tree), types, listener));
  }

  holds(node: Node): boolean {
    if (node.getRootNode() === this.root) return !(isElement(node) ? node : node.parentElement)?.closest(`[${OWN_UI}]`);
    for (let at: Node | null = node; at; at = parentOf(at)) {
      if (at === this.root) return true;
      if (isElement(at) && at.hasAttribute(OWN_UI)) return false;
    }
    return false;
  }

  get isLarge(): boolean {
    return this.#size > LARGE;
  }

  /** Tells of each mutation from now on, at the latest when `flush` is called. */
  onMutation(hear: (record: MutationRecord) => void): void {
    if (this.#hearers.push(hear) > 1) return;
    this.visit((tree) => {
      const observer = new (viewOf(tree) ?? globalThis).MutationObserver((records) => this.#tell(records));
      observer.observe(tree, { subtree: true, childList: true, characterData: true, attributes: true });
      this.#observers.add(observer);
      this.#tell([{ type: 'childList', target: tree, addedNodes: [] } as unknown as MutationRecord]);
      return () => {
        observer.disconnect();
        this.#observers.delete(observer);
      };
    });
  }

  flush(): void {
    for (const observer of this.#observers) this.#tell(observer.takeRecords());
  }

  #tell(records: MutationRecord[]): void {
    for (const record of records) for (const hear of this.#hearers) hear(record);
  }

  /** As `scan`, but a large page that was scanned a moment ago is searched only where it has grown. */
  catchUp(): void {
    this.flush();
    const hasTree = (element: Element) => innerTreeOf(element) || [...element.querySelectorAll('*')].some(innerTreeOf);
    const isRecent = this.isLarge && this.#hearers.length > 0 && performance.now() - this.#scannedAt < SCAN_EVERY_MS;
    if (isRecent && !this.#added.some(hasTree)) this.#prune();
    else this.scan();
    this.#added = [];
    if (!this.isLarge || this.#hearers.length > 0) return;
    this.onMutation(({ addedNodes }) => {
      if (this.#added.length > LARGE) this.#scannedAt = Number.NEGATIVE_INFINITY;
      else for (const node of addedNodes) if (isElement(node)) this.#added.push(node);
    });
  }

  /** Lists all that `select` finds in or at some elements, and perhaps more. */
  selectAround(css: string, holders: Element[]): Element[] {
    const isPlain = this.#trees.size === 1 && !css.includes(':scope') && holders.every((holder) => this.root.contains(holder));
    if (!isPlain) return this.select(css);
    const found = holders.flatMap((holder) => [...(holder.matches(css) ? [holder] : []), ...holder.querySelectorAll(css)]);
    return found.filter((element) => !element.hasAttribute(OWN_UI));
  }

  select(css: string): Element[] {
    const found = isElement(this.root) && this.root.matches(css) ? [this.root] : [];
    const bases = [this.root, ...[...this.#trees.keys()].filter((tree) => !this.#outer.includes(tree))];
    return found.concat(...bases.map((base) => [...base.querySelectorAll(css)])).filter((element) => !element.hasAttribute(OWN_UI));
  }

  /** Finds every tree anew, and puts them in the order of the page. */
  scan(): void {
    this.#prune();
    this.#size = 0;
    this.#scan(this.root);
    this.#scannedAt = performance.now();
  }

  #scan(base: Root): void {
    const walker = ((base.ownerDocument ?? base) as Document).createTreeWalker(base, 1);
    for (let node: Node | null = isElement(base) ? base : walker.nextNode(); node; node = walker.nextNode()) {
      const element = node as Element;
      const inner = innerTreeOf(element);
      this.#size++;
      if (!inner || element.hasAttribute(OWN_UI)) continue;
      this.#add(inner);
      this.#scan(inner);
    }
  }

  /** Takes in the shadow roots around a node, which may have been attached unseen. */
  meet(node: Node): void {
    for (let tree = node.getRootNode(); isShadowRoot(tree) && !this.#trees.has(tree); tree = tree.host.getRootNode()) {
      this.#prune();
      this.#add(tree);
    }
  }

  close(): void {
    this.#visitors.clear();
    for (const tree of this.#trees.keys()) this.#drop(tree);
  }

  /** A tree that is known already only moves to the end. */
  #add(tree: Tree): void {
    const leavers = this.#trees.get(tree) ?? new Map(Array.from(this.#visitors, (visitor) => [visitor, visitor(tree)]));
    this.#trees.delete(tree);
    this.#trees.set(tree, leavers);
  }

  #prune(): void {
    for (const tree of this.#trees.keys()) if (!this.#outer.includes(tree) && !isInside(tree, this.root)) this.#drop(tree);
  }

  #drop(tree: Tree): void {
    for (const leave of this.#trees.get(tree)?.values() ?? []) leave();
    this.#trees.delete(tree);
  }
}
