import { fileURLToPath } from 'node:url';

/** How esbuild makes desk.js, which is kept in memory. */
export const bundle = {
  entryPoints: [fileURLToPath(new URL('desk.jsx', import.meta.url))],
  outdir: fileURLToPath(new URL('.', import.meta.url)),
  bundle: true,
  format: 'esm',
  jsx: 'automatic',
  tsconfigRaw: {}, // The package's own would give this React app Preact's JSX.
  minify: true,
  write: false,
};
