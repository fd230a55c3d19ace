import { loadOnce } from '../../bridge/load/once.js';
import { compile, type WasmSource } from '../../bridge/load/source.js';
import { fullSchema } from '../../bridge/schema-compiler.js';
import { startCompiler } from './compiler.js';
import { schemaFile } from './validator.js';

export interface InitSchemaOptions {
  /** By default, `footfall-schema.wasm` beside the script. */
  wasm?: WasmSource | undefined;
}

const load = loadOnce(async (source: WasmSource | undefined) => {
  fullSchema.compile = await startCompiler(await compile(schemaFile, source));
});

/**
 * Loads the full JSON Schema validator, once however often it is called. If it fails it can be called again.
 *
 * @example
 * await Promise.all([init(), initSchema()]);
 * const session = graph.createSession({ checkPayloadShape: 'strict' });
 */
export function initSchema(options?: InitSchemaOptions): Promise<void> {
  return load(options?.wasm);
}
