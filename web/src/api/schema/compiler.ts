import type { SchemaCompiler } from '../../bridge/schema-compiler.js';
import { Validator } from './validator.js';

/** A schema as one run of the validator knows it. */
interface Compiled {
  validator: Validator;
  number: number;
}

const unreachable = new FinalizationRegistry<Compiled>(({ validator, number }) => {
  if (!validator.broken) validator.call(({ free }) => free(number));
});

/**
 * Starts the validator, and starts it again whenever it has broken.
 * A compiled schema is freed once its function, which only a session holds, is unreachable.
 */
export async function startCompiler(module: WebAssembly.Module): Promise<SchemaCompiler> {
  let validator = await Validator.start(module);

  function compile(schema: string): Compiled | string {
    if (validator.broken) validator = Validator.startNow(module);
    const number = validator.call((go) => go.compile(schema));
    if (typeof number === 'string') return number;
    const compiled = { validator, number };
    unreachable.register(compiled, { ...compiled });
    return compiled;
  }

  return (schema) => {
    const first = compile(schema);
    if (typeof first === 'string') return first;
    let compiled = first;
    return (payload) => {
      if (compiled.validator.broken) compiled = compile(schema) as Compiled; // It has compiled before.
      return compiled.validator.call((go) => go.check(compiled.number, payload));
    };
  };
}
