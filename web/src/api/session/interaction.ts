import type * as T from '../types/data.js';
import { scope } from './keys.js';
import { Session, WithTree } from './session.js';
import { detachSources } from './sources.js';

const focusHistories = new WeakMap<object, T.FocusMove[]>();

/** A session that also knows what is mounted, what is visible and where the focus is. */
export class InteractionSession<Paths extends string = string, Action extends string = string> extends Session<
  Action,
  T.Suggested<T.PagesAmong<Paths>>
> {
  constructor(graph: T.GraphTables, options?: T.InteractionSessionOptions) {
    super(new WithTree({ spec: graph.spec, nodes: graph.nodes, actionNodes: graph.actionNodes }), options);
  }

  /** The nearest node on screen to where the last action happened. */
  get focus(): string {
    return this[scope].call('focus');
  }

  /** Every setting of the focus, oldest first. It is one array, which is kept up to date. */
  get focusHistory(): T.FocusMove[] {
    const followed = focusHistories.get(this[scope]);
    if (followed && !this[scope].disposed) return followed;
    const moves = this[scope].call<T.FocusMove[]>('followFocus', ({ lost, gained }: { lost: number; gained: T.FocusMove[] }) => {
      moves.splice(0, lost);
      for (const move of gained) moves.push(move);
    });
    focusHistories.set(this[scope], moves);
    return moves;
  }

  override get lookingAt(): string | null {
    return this[scope].call('lookingAt');
  }

  /**
   * Mounts a node, with its handlers and any actions of its own.
   *
   * @example
   * const mounted = session.registerActions('cart', { handlers: { pay } });
   * mounted.unregister();
   */
  registerActions(path: Paths, options?: T.RegisterActionGroupOptions): T.ActionGroupHandle {
    return this[scope].call('registerActions', path, options);
  }

  /** Mounts a node with one action, which is declared unless the graph has it. */
  registerAction(path: Paths, actionId: string, definition: T.RegisteredActionDef): T.ActionHandle {
    const { id, node, setEnabled, setBusy, unregister } = this[scope].call<T.ActionGroupHandle>(
      'registerAction',
      path,
      actionId,
      definition,
    );
    return {
      id,
      node,
      actionId,
      setEnabled: (enabled) => setEnabled(actionId, enabled),
      setBusy: (label) => setBusy(actionId, label),
      unregister,
    };
  }

  /** Stops following the graph's live sources, and releases their mounts. Later calls do nothing. */
  detachSources(): void {
    detachSources(this);
  }

  /** Says that a node is visible. Showing a tab hides the tabs beside it. */
  show(path: Paths): void {
    this[scope].call('show', path);
  }

  setVisible(path: Paths, visible: boolean): void {
    this[scope].call('setVisible', path, visible);
  }

  /** Reports where on the page someone is looking. */
  observeFocus(path: Paths, options?: { principal?: T.Principal | undefined }): void {
    this[scope].call('observeFocus', path, options);
  }
}
