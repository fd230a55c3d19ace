import { watchSecrets } from './secrets.js';
import { isElement, isFrame, isInside, isShadowRoot, OWN_UI, parentOf, type Root, viewOf } from './tree.js';

type Tree = Document | ShadowRoot;
type Visitor = (tree: Tree) => () => void;

/** A root with the open shadow roots and same-origin frames under it. It does nothing while the page is idle. */
export class Territory {
  /** Each tree, with how to end each visitor's stay in it. */
  readonly #trees = new Map<Tree, Map<Visitor, () => void>>();
  readonly #visitors = new Set<Visitor>();
  readonly #outer: Tree[];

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

  select(css: string): Element[] {
    const found = isElement(this.root) && this.root.matches(css) ? [this.root] : [];
    const bases = [this.root, ...[...this.#trees.keys()].filter((tree) => !this.#outer.includes(tree))];
    return found.concat(...bases.map((base) => [...base.querySelectorAll(css)])).filter((element) => !element.hasAttribute(OWN_UI));
  }

  /** Finds every tree anew, and puts them in the order of the page. */
  scan(): void {
    this.#prune();
    this.#scan(this.root);
  }

  #scan(base: Root): void {
    const walker = ((base.ownerDocument ?? base) as Document).createTreeWalker(base, 1);
    for (let node: Node | null = isElement(base) ? base : walker.nextNode(); node; node = walker.nextNode()) {
      const element = node as HTMLIFrameElement;
      const inner = element.shadowRoot ?? (isFrame(element) ? element.contentDocument : null);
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

const CAPTURE = { capture: true };

export function listen(target: EventTarget, types: string[], listener: (event: Event) => void): () => void {
  for (const type of types) target.addEventListener(type, listener, CAPTURE);
  return () => {
    try {
      for (const type of types) target.removeEventListener(type, listener, CAPTURE);
    } catch {
      // A frame that has gone to another origin took its listeners with it.
    }
  };
}
