// Builds the package when another project installs it from git or from a folder.
// npm also runs this for commands in the checkout itself, where building is left to make and to `prepack`.

import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';

const project = process.env.npm_config_local_prefix;

if (project && realpathSync(project) !== realpathSync('.')) {
  // In a clone npm has just installed the build's tools, so make need not do it again.
  const installed = existsSync('node_modules/esbuild') ? ['--assume-old=node_modules/.installed-lock.json'] : [];
  const { status, error } = spawnSync('make', [...installed, 'build'], { stdio: ['ignore', process.stderr, process.stderr] });
  if (status !== 0) {
    console.error(`footfall: the build failed${error ? ` (${error.message})` : ''}. It needs Go and make; a packed tarball needs neither.`);
    process.exitCode = 1;
  }
}
