import { build, defineGo, type Go } from 'footfall:build';
import { Channel, type GoExports } from '../bridge/channel.js';
import { Order, Tag } from '../bridge/protocol.js';
import type { Operations } from '../bridge/scope.js';

interface Handshake {
  build: string;
  tags: string[];
  orders: string[];
  inbox: number;
  inboxWords: number;
}

/** One Go runtime that has yet to start: what to instantiate the module with, and what to do then. */
export interface Runtime {
  imports: WebAssembly.Imports;
  start(instance: WebAssembly.Instance): Operations;
}

export const versionMismatch = (cause?: unknown) =>
  new Error(
    'footfall: version mismatch. This footfall.wasm was not built with this script. ' +
      'Serve both files from one release, and check that no cache holds an older one.',
    { cause },
  );

const sameNames = (names: string[], ours: Record<number, string>) => names.every((name, at) => ours[at] === name) && !ours[names.length];

/** Go's own timers only tidy up its memory, so they must not keep Node running. */
function setIdleTimeout(task: () => void, ms: number): unknown {
  const timer: number | { unref?(): void } = setTimeout(task, ms);
  if (typeof timer === 'object') timer.unref?.();
  return timer;
}

/** Prepares a runtime that sees a private global object, so that it neither reads nor writes the page's. */
export function createRuntime(): Runtime {
  const channel = new Channel();
  let installed: [Operations, Handshake] | undefined;
  const fs = { constants: {}, writeSync: (_: number, text: Uint8Array) => console.error(new TextDecoder().decode(text)) };
  const footfall = {
    bind: (operation: number, modes: string) => channel.bind(operation, modes),
    install(operations: Operations, handshake: Handshake) {
      installed = [operations, handshake];
    },
  };
  const globals = { Object, Array, Uint8Array, crypto, performance, TextEncoder, TextDecoder, footfall };
  defineGo(globals, setIdleTimeout, fs);
  const go = new (globals as unknown as { Go: new () => Go }).Go();
  // With one thread, collecting bit by bit only adds the cost of write barriers. So Go collects seldom, and all at once.
  go.env = { GOGC: '300', GODEBUG: 'gcstoptheworld=2' };
  return {
    imports: { ...go.importObject, footfall: { ask: channel.ask, now: channel.now } },
    start(instance) {
      // Go runs until it blocks, so by the next line it has installed itself or it never will.
      go.run(instance).catch(() => {});
      if (!installed) throw versionMismatch();
      const [operations, handshake] = installed;
      if (handshake.build !== build || !sameNames(handshake.tags, Tag) || !sameNames(handshake.orders, Order)) throw versionMismatch();
      channel.connect(instance.exports as unknown as GoExports, handshake.inbox, handshake.inboxWords);
      return operations;
    },
  };
}
