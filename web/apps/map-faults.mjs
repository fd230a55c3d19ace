import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from './cache.mjs';
import { CLI } from './drivers/relay.mjs';
import { leaksIn, valuesIn } from './leaks.mjs';

async function lint(map) {
  const file = join(scratchFolder(), 'map.json');
  writeFileSync(file, JSON.stringify(map));
  try {
    await promisify(execFile)(process.execPath, [CLI, 'lint', file, '--fail-on', 'warning']);
    return [];
  } catch ({ stdout, stderr }) {
    return [`it fails lint: ${stdout}${stderr}`];
  }
}

/** Says what is wrong with a map that was learnt on an app: what the linter finds, and what it holds of the examples. */
export async function faultsOfMap(map, app) {
  const { plans } = await import(`./${app.name}/plans.mjs`);
  const { RECORD_WORDS } = await import(`./${app.name}/seed.mjs`);
  const tasks = app.tasks.concat(app.longTask ?? []);
  const typed = tasks.flatMap(({ name, input, second }) => [input, second.input].flatMap((input) => valuesIn(plans[name](input))));
  const leaks = leaksIn(map, [...RECORD_WORDS, ...typed]);
  return [...(await lint(map)), ...leaks.map((text) => `it holds ${JSON.stringify(text)}`)];
}
