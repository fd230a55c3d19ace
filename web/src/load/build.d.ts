// The build supplies this module.
declare module 'footfall:build' {
  /** Identifies the sources. The wasm built from them carries the same text. */
  export const build: string;

  export interface Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }

  /** Runs the toolchain's wasm_exec.js with these in place of the real globals. It adds `Go` to the first. */
  export function defineGo(globalThis: object, setTimeout: (task: () => void, ms: number) => unknown, fs: object): void;
}
