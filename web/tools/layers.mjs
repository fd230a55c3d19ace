// Checks the layering of the Go module in the current directory, and exits with 1 if it is broken.

import { execFileSync } from 'node:child_process';

/** Linking any of these would make the download larger and start-up slower. */
const TOO_HEAVY = ['fmt', 'encoding/json', 'regexp', 'net'];

/**
 * Lists the packages that the patterns match and all that they depend on, as compiled for the browser.
 * @param {string[]} patterns
 */
function dependencies(...patterns) {
  const listing = execFileSync('go', ['list', '-deps', '-f', '{{.ImportPath}} {{.Standard}} {{join .Imports " "}}', ...patterns], {
    env: { ...process.env, GOOS: 'js', GOARCH: 'wasm' },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return listing
    .trim()
    .split('\n')
    .map((line) => {
      const [path, standard, ...imports] = line.split(' ');
      return { path, standard: standard === 'true', imports };
    });
}

const faults = [];

// The standard library is exempt: in this build even "time" reaches syscall/js.
for (const { path, standard, imports } of dependencies('./core/...', './sensor/...')) {
  if (!standard && imports.includes('syscall/js')) {
    faults.push(`${path} imports syscall/js, which core and sensor must not depend on. Go through the host interface.`);
  }
}

const linked = dependencies('./wasm/footfall');
for (const heavy of TOO_HEAVY) {
  const importers = linked.filter(({ imports }) => imports.includes(heavy)).map(({ path }) => path);
  if (importers.length > 0) faults.push(`footfall.wasm must not link ${heavy}, but it is imported by ${importers.join(', ')}.`);
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
