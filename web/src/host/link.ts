import type { Scope } from '../bridge/scope.js';
import type { Channel, Emit, Nearby, Role } from '../dom/channel.js';

/** Makes a channel whose events go to `receive`. */
export type ChannelOpener = (receive: Emit) => Channel;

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
  #lastMember = 0;
  #joining = false;
  #close: (() => void) | undefined;

  constructor(scope: Scope, open: ChannelOpener) {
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
      this.#close ??= this.#scope.call<() => void>('openLink', channel.send, channel.late);
    } catch (error) {
      leave();
      throw error;
    }
    return { number, leave };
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
export function linkOf(scope: Scope, open: ChannelOpener): Link {
  const link = links.get(scope) ?? new Link(scope, open);
  links.set(scope, link);
  return link;
}
