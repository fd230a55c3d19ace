// The build supplies this module.
declare module 'footfall:build' {
  /** Identifies the sources. The wasm built from them carries the same text. */
  export const build: string;

  export interface Go {
    env: Record<string, string>;
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }

  /** The names of the fields that Go's own rows have, numbered from 1. */
  export const fieldNumbers: Map<string, number>;

  /** Sets the field that has that number, and returns whether there is one. */
  export function setField(object: object, number: number, value: unknown): boolean;

  /** For each list of names that Go opens a row with, a function that reads their values into a new object. */
  export const rowBuilders: Map<string, (source: { value(): unknown }) => Record<string, unknown>>;

  /** Runs the toolchain's wasm_exec.js with these in place of the real globals. It adds `Go` to the first. */
  export function defineGo(globals: object, setTimer: (task: () => void, ms: number) => unknown, fs: object): void;
}

// The build leaves these imports in place, for workerd.
declare module '*.wasm' {
  const compiled: WebAssembly.Module;
  export default compiled;
}
