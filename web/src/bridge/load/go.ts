import { defineGo, type Go } from 'footfall:build';
import { getRandomValues, now, setIdleTimeout } from './services.js';
import type { WasmFile } from './source.js';

/** One Go runtime that has yet to start: what to instantiate the module with, and what to do then. */
export interface Runtime<Installed> {
  imports: WebAssembly.Imports;
  start(instance: WebAssembly.Instance): Installed;
}

export interface GoRuntime<Installed> extends Runtime<Installed> {
  /** Keeps its timers from waking it again. */
  abandon(): void;
}

export const versionMismatch = (file: WasmFile, cause?: unknown) =>
  new Error(
    `footfall: version mismatch. This ${file.name} was not built with this script. ` +
      'Serve both files from one release, and check that no cache holds an older one.',
    { cause },
  );

/**
 * Prepares a runtime that sees a private global object, so that it neither reads nor writes the page's.
 * Starting it gives what the program passes to `footfall.install`. `offered` adds to that `footfall` object.
 */
export function createGo<Operations, Handshake = unknown>(file: WasmFile, offered: object = {}): GoRuntime<[Operations, Handshake]> {
  let abandoned = false;
  let installed: [Operations, Handshake & { build: string }] | undefined;
  const fs = { constants: {}, writeSync: (_: number, text: Uint8Array) => console.error(new TextDecoder().decode(text)) };
  const footfall = {
    ...offered,
    install(operations: Operations, handshake: Handshake & { build: string }) {
      installed = [operations, handshake];
    },
  };
  const globals = { Object, Array, Uint8Array, crypto: { getRandomValues }, performance: { now }, TextEncoder, TextDecoder, footfall };
  defineGo(globals, (task, ms) => setIdleTimeout(() => abandoned || task(), ms), fs);
  const go = new (globals as unknown as { Go: new () => Go }).Go();
  // Go collects seldom by itself, and jsbridge/pace_js.go, which knows this figure, keeps the heap small.
  go.env = { GOGC: '800' };
  return {
    imports: go.importObject,
    start(instance) {
      // Go runs until it blocks, so by the next line it has installed itself or it never will.
      go.run(instance).catch(() => {});
      if (installed?.[1].build !== file.build) throw versionMismatch(file);
      return installed;
    },
    abandon() {
      abandoned = true;
    },
  };
}

/** Instantiates a module for a runtime. One that wants other imports is from another build. */
export function instantiate(file: WasmFile, module: WebAssembly.Module, runtime: Runtime<unknown>): Promise<WebAssembly.Instance> {
  return WebAssembly.instantiate(module, runtime.imports).catch((cause) => {
    throw cause instanceof RangeError ? cause : versionMismatch(file, cause);
  });
}
