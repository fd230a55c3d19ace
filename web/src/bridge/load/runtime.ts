import { build } from 'footfall:build';
import { Channel, type GoExports } from '../channel.js';
import { Order, Tag } from '../protocol.js';
import type { Operations } from '../scope.js';
import { createGo, type Runtime, versionMismatch } from './go.js';
import type { WasmFile } from './source.js';

interface Handshake {
  tags: string[];
  orders: string[];
  inbox: number;
  inboxWords: number;
}

export const coreFile: WasmFile = {
  name: 'footfall.wasm',
  loader: 'init',
  build,
  besideScript: () => new URL('footfall.wasm', import.meta.url),
};

const sameNames = (names: string[], ours: Record<number, string>) => names.every((name, at) => ours[at] === name) && !ours[names.length];

/** Prepares a runtime for the core, with the channel that carries its calls. */
export function createRuntime(): Runtime<Operations> {
  const channel = new Channel();
  const go = createGo<Operations, Handshake>(coreFile, { bind: (operation: number, modes: string) => channel.bind(operation, modes) });
  return {
    imports: { ...go.imports, footfall: { ask: channel.ask, now: channel.now } },
    start(instance) {
      const [operations, handshake] = go.start(instance);
      if (!sameNames(handshake.tags, Tag) || !sameNames(handshake.orders, Order)) throw versionMismatch(coreFile);
      channel.connect(instance.exports as unknown as GoExports, handshake.inbox, handshake.inboxWords);
      return operations;
    },
  };
}
