// Serves the help desk on loopback. Run `make build` first.
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';
import { bundle } from './bundle.mjs';

const { port } = await (await context(bundle)).serve({ host: '127.0.0.1', servedir: fileURLToPath(new URL('../..', import.meta.url)) });
console.log(`help desk: http://127.0.0.1:${port}/examples/radix/`);
