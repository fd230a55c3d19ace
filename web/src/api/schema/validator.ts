import { build } from 'footfall:build';
import { createGo, type GoRuntime, instantiate } from '../../bridge/load/go.js';
import type { WasmFile } from '../../bridge/load/source.js';

/** What wasm/schema installs. It knows each compiled schema by a number. */
interface Operations {
  compile(schema: string): number | string;
  check(number: number, payload: string): string;
  free(number: number): void;
}

type SchemaRuntime = GoRuntime<[Operations, unknown]>;

export const schemaFile: WasmFile = {
  name: 'footfall-schema.wasm',
  loader: 'initSchema',
  build: `schema-${build}`,
  besideScript: () => new URL('footfall-schema.wasm', import.meta.url),
};

/**
 * One run of the schema module. Running out of the engine's stack unwinds Go's behind its back,
 * so after any throw it is broken and must not be entered again.
 */
export class Validator {
  broken = false;
  readonly #runtime: SchemaRuntime;
  readonly #operations: Operations;

  private constructor(runtime: SchemaRuntime, instance: WebAssembly.Instance) {
    this.#runtime = runtime;
    [this.#operations] = runtime.start(instance);
  }

  static async start(module: WebAssembly.Module): Promise<Validator> {
    const runtime = createGo<Operations>(schemaFile);
    return new Validator(runtime, await instantiate(schemaFile, module, runtime));
  }

  static startNow(module: WebAssembly.Module): Validator {
    const runtime = createGo<Operations>(schemaFile);
    return new Validator(runtime, new WebAssembly.Instance(module, runtime.imports));
  }

  call<Result>(use: (operations: Operations) => Result): Result {
    try {
      return use(this.#operations);
    } catch (thrown) {
      this.broken = true;
      this.#runtime.abandon();
      throw thrown;
    }
  }
}
