// The schema entry under workerd, which imports WebAssembly as a compiled module.

import { schemaFile } from './api/schema/validator.js';
import wasm from './footfall-schema.wasm';

schemaFile.imported = wasm;

export * from './api/schema/index.js';
