import type { InteractionSession } from '../session/interaction.js';
import type * as T from '../types/index.js';
import type { Resolver } from './types.js';

/** Puts a question to Go's side of the kit. */
export type AskKit = <Answer = void>(question: string, subject?: unknown) => Answer;

/** Stands in for an app's components: it mounts nodes, and answers their fires from the test's resolvers. */
export class Mocks {
  /** The page whose nodes are mounted. */
  page: string | undefined;
  #onPage: T.ActionGroupHandle[] = [];
  readonly #opened = new Map<string, T.ActionGroupHandle>();

  constructor(
    readonly session: InteractionSession,
    readonly ask: AskKit,
    readonly actions: T.NavigationGraphSpec['affordances'],
    readonly resolvers: Readonly<Record<string, Resolver>>,
  ) {}

  followPage(): void {
    if (this.page === this.session.node) return;
    this.page = this.session.node;
    for (const mount of this.#onPage) mount.unregister();
    this.#onPage = this.ask<string[]>('alwaysShown').map((path) => this.#mount(path));
  }

  open(path: string, instance: string | undefined): T.ActionGroupHandle {
    this.#opened.get(path)?.unregister();
    const mount = this.#mount(path, { visible: true, ...(instance !== undefined && { instance }) });
    this.#opened.set(path, mount);
    this.session.show(path);
    return mount;
  }

  close(path: string): void {
    this.#opened.get(path)?.unregister();
    this.#opened.delete(path);
    this.session.setVisible(path, false);
  }

  #mount(path: string, options?: T.RegisterActionGroupOptions): T.ActionGroupHandle {
    const ids = this.ask<string[]>('actionsAt', path);
    const mocksOf = (some: string[]) => Object.fromEntries(some.map((id) => [id, (payload: unknown) => this.#perform(id, payload)]));
    // To a mount, the id of a root action means the page's own action of that name, if there is one.
    const shadowed = ids.filter((id) => ids.includes(`${path}.${id}`));
    const mount = this.session.registerActions(path, { ...options, handlers: mocksOf(ids.filter((id) => !shadowed.includes(id))) });
    if (shadowed.length > 0) this.session.registerHandlers({ group: mount.id, handlers: mocksOf(shadowed) });
    return mount;
  }

  #perform(id: string, payload: unknown): unknown {
    const { session, resolvers } = this;
    const name = [id, id.slice(id.lastIndexOf('.') + 1)].find((key) => Object.hasOwn(resolvers, key));
    const outcome = (name !== undefined && resolvers[name]?.(payload, { state: session.state() })) || {};
    const patch = outcome.patch ?? {};
    if (this.actions[id]?.effect?.writes?.length) session.updateState(patch);
    else if (Object.keys(patch).length > 0) {
      session.warn(`footfall: the resolver of "${id}" gave a patch, but that action declares no writes. Add its keys to "writes".`);
      session.updateState(patch, { stimulus: 'unknown', principal: 'system' });
    }
    if (outcome.goTo) session.sync(outcome.goTo, { stimulus: 'navigation' });
    return outcome.produced;
  }
}
