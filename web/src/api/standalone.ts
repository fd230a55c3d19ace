// The two tables behind a session's mounts, for apps that keep their own.

import { core } from '../bridge/load/init.js';
import { Scope } from '../bridge/scope.js';
import type { ActionHandler, PresenceHandle, Registration } from './types/index.js';

const go = Symbol('go');

type RegistryMethods = Pick<ActionRegistry, 'register' | 'setEnabled' | 'setBusy' | 'hasAny' | 'unregisterGroup' | 'registrations'> & {
  get(id: string): Registration | undefined;
};

/** Files one handler under each id. A newer one replaces the older for good. */
export class ActionRegistry {
  /** @internal */
  readonly [go]: RegistryMethods;

  constructor(warn?: (message: string) => void) {
    this[go] = Scope.open(core(), { onWarn: warn }).call('createRegistry');
  }

  register(group: string, id: string, handler: ActionHandler, enabled = true, busy?: string): void {
    this[go].register(group, id, handler, enabled, busy);
  }

  /** Returns whether that changed anything. */
  setEnabled(id: string, enabled: boolean): boolean {
    return this[go].setEnabled(id, enabled);
  }

  /** Returns whether that changed anything. */
  setBusy(id: string, label: string | undefined): boolean {
    return this[go].setBusy(id, label);
  }

  handlerFor(id: string): ActionHandler | undefined {
    return this[go].get(id)?.handler;
  }

  isEnabled(id: string): boolean | undefined {
    return this[go].get(id)?.enabled;
  }

  busyOf(id: string): string | undefined {
    return this[go].get(id)?.busy;
  }

  isRegistered(id: string): boolean {
    return this[go].get(id) !== undefined;
  }

  hasAny(): boolean {
    return this[go].hasAny();
  }

  /** Removes what a group still owns, and returns those ids. */
  unregisterGroup(group: string): string[] {
    return this[go].unregisterGroup(group);
  }

  registrations(): Registration[] {
    return this[go].registrations();
  }
}

type PresenceMethods = Omit<PresenceIndex, 'open' | 'hasAnyHandles' | typeof go> & { open(node: string, instance?: string): () => void };

/** Counts the mounts of each node, and keeps what is said of its visibility. */
export class PresenceIndex {
  /** @internal */
  readonly [go]: PresenceMethods = Scope.open(core()).call('createPresence');

  open(node: string, instance?: string): PresenceHandle {
    return { node, instance, release: this[go].open(node, instance) };
  }

  /** Says whether a node has a mount without an instance. */
  isPresent(node: string): boolean {
    return this[go].isPresent(node);
  }

  presentNodes(): string[] {
    return this[go].presentNodes();
  }

  /** Says whether any node is present. */
  hasAnyHandles(): boolean {
    return this.presentNodes().length > 0;
  }

  instancesOf(node: string): string[] {
    return this[go].instancesOf(node);
  }

  hasInstance(node: string, key: string): boolean {
    return this[go].hasInstance(node, key);
  }

  /** Says whether any mount is open, with or without an instance. */
  hasAny(): boolean {
    return this[go].hasAny();
  }

  setVisible(node: string, visible: boolean): void {
    this[go].setVisible(node, visible);
  }

  visibility(node: string): boolean | undefined {
    return this[go].visibility(node);
  }

  /** Lists the present nodes and the signals, as text that can be compared. */
  fingerprint(): string {
    return this[go].fingerprint();
  }
}
