import type { Scope } from '../bridge/scope.js';
import { Departures } from '../dom/read/address.js';
import { followChanges } from '../dom/read/changes.js';
import { markRunning } from '../dom/read/presence.js';
import type { Command } from '../dom/read/protocol.js';
import { readPage } from '../dom/read/reader.js';
import type { Territory } from '../dom/read/territory.js';

export interface LinkOptions {
  routes?: boolean;
  verifyWithinMs?: number | undefined;
}

/** A session's one live page, which all its watchers and its driver share. */
class Link {
  readonly departures = new Departures();
  readonly #members = new Map<Territory, LinkOptions>();
  readonly #followed = new WeakSet<Territory>();
  #joining = false;
  #detach: (() => void) | undefined;

  constructor(readonly scope: Scope) {}

  /** Returns the function that leaves again. If it throws, nothing has changed. */
  join(territory: Territory, options: LinkOptions): () => void {
    let unmark: (() => void) | undefined;
    const leave = () => {
      if (!this.#members.delete(territory)) return;
      unmark?.();
      if (this.#members.size > 0) this.#configure();
      else {
        this.#detach?.();
        this.#detach = undefined;
      }
    };
    this.#members.set(territory, options);
    try {
      this.#detach ??= this.scope.call<() => void>('attachPage', (command: Command) => this.read(command, [...this.#members.keys()]));
      this.#configure();
    } catch (error) {
      leave();
      throw error;
    }
    const { root } = territory;
    const document = (root.ownerDocument ?? root) as Document;
    this.departures.watch(territory, document);
    unmark = markRunning(document);
    this.refresh();
    return leave;
  }

  read({ id, read = [] }: Command, territories: Territory[]): void {
    this.scope.call('answerPage', id, readPage(read, territories, this.departures));
  }

  /** Lets several members join before the page is first read, so that it is not judged half wired. */
  together(join: () => void): void {
    this.#joining = true;
    try {
      join();
    } finally {
      this.#joining = false;
    }
    this.refresh();
  }

  readonly refresh = (): void => {
    if (!this.#joining) this.scope.call('refreshPage');
  };

  #configure(): void {
    const all = [...this.#members.values()];
    const verifyWithinMs = all.findLast((options) => options.verifyWithinMs !== undefined)?.verifyWithinMs;
    if (!this.scope.call<boolean>('configurePage', { routes: all.some(({ routes }) => routes), verifyWithinMs })) return;
    for (const territory of this.#members.keys()) {
      if (!this.#followed.has(territory)) followChanges(territory, this.refresh);
      this.#followed.add(territory);
    }
  }
}

const links = new WeakMap<Scope, Link>();

export function linkOf(scope: Scope): Link {
  const link = links.get(scope) ?? new Link(scope);
  links.set(scope, link);
  return link;
}
