import type { Scope } from '../bridge/scope.js';
import type { Channel, Command, Emit, Nearby, Role } from '../dom/channel.js';

/** Makes a channel whose events go to `receive`. */
export type ChannelOpener = (receive: Emit) => Channel;

/** Where a tab keeps the key and the digests by which its next document knows a secret again. */
export interface SecretMemory {
  read(): string | null | undefined;
  write(text: string): void;
}

export const SECRET_MEMORY = 'footfall-secrets';

export interface Member {
  number: number;
  /** Calling it again does nothing. */
  leave(): void;
}

/** Joins a session in Go to a channel. The link is open in Go while it has members. */
export class Link {
  readonly channel: Channel;
  readonly #scope: Scope;
  readonly #members = new Set<number>();
  readonly #memory: SecretMemory | undefined;
  #lastMember = 0;
  #joining = false;
  #close: (() => void) | undefined;

  constructor(scope: Scope, open: ChannelOpener, memory: SecretMemory | undefined) {
    this.#memory = memory;
    this.#scope = scope;
    this.channel = open((event) => scope.disposed || scope.call('pageEvent', event));
  }

  /** If it throws, nothing has changed. */
  join(role: Role, nearby: Nearby | undefined): Member {
    const { channel } = this;
    const number = ++this.#lastMember;
    const leave = () => {
      if (!this.#members.delete(number)) return;
      channel.send({ type: 'leave', member: number });
      if (this.#members.size > 0) return;
      this.#close?.();
      this.#close = undefined;
    };
    this.#members.add(number);
    try {
      channel.send({ type: 'join', member: number, role, nearby: channel.late ? undefined : nearby });
      this.#close ??= this.#open();
    } catch (error) {
      leave();
      throw error;
    }
    return { number, leave };
  }

  #open(): () => void {
    const send = (command: Command | { type: 'remember'; memory: object }) =>
      command.type === 'remember' ? this.#memory?.write(JSON.stringify(command.memory)) : this.channel.send(command);
    const random = [...crypto.getRandomValues(new Uint32Array(4))];
    return this.#scope.call<() => void>('openLink', send, this.channel.late, random, this.#recall());
  }

  #recall(): unknown {
    try {
      return JSON.parse(this.#memory?.read() ?? '{}');
    } catch {
      return {}; // Storage is blocked, or the app has written over it.
    }
  }

  /** Brings the session up to date with the page, unless more members are about to join. */
  refresh(): void {
    if (!this.#joining) this.#scope.call('pageEvent', { type: 'changed' });
  }

  /** Lets several members join before the page is first read, so that it is not judged half wired. */
  together<Result>(join: () => Result): Result {
    this.#joining = true;
    try {
      return join();
    } finally {
      this.#joining = false;
    }
  }
}

const links = new WeakMap<Scope, Link>();

/** Returns a session's link. The first call for a session chooses its channel. */
export function linkOf(scope: Scope, open: ChannelOpener, memory?: SecretMemory): Link {
  const link = links.get(scope) ?? new Link(scope, open, memory);
  links.set(scope, link);
  return link;
}
