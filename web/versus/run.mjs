// Does the tasks of web/apps through footfall and through Playwright MCP, and sets the two side by side. See docs/versus.md.
import { parseArgs } from 'node:util';
import { countTokens } from 'gpt-tokenizer';
import { startRelay } from '../apps/drivers/relay.mjs';
import { FAULTS } from '../apps/faults.mjs';
import { installApps, performAll } from '../apps/perform.mjs';
import { freePort } from '../apps/proxy.mjs';
import { applies, listJobs, pick } from '../apps/runs.mjs';
import { launchChromium } from '../test/support/chromium.mjs';
import { misses, summary } from './compare.mjs';
import { findingAgentFor } from './finding-agent.mjs';
import { startPeer } from './peer.mjs';
import { peerDrivers } from './peer-agent.mjs';

const AGENTS = ['exploring', 'exploring-find', 'mapped', 'routine', 'peer', 'peer-find'];
/** A routine meets a fault as a map's action does, and an agent that searches differs only in how it looks. */
const MEET_FAULTS = ['exploring', 'mapped', 'peer'];
const UNTIMED_WORKERS = 3;

const text = { type: 'string' };
const { values: options } = parseArgs({
  options: { apps: text, agents: text, tasks: text, faults: text, maps: text, keep: text, verbose: { type: 'boolean' } },
});
const agents = pick('agents', options.agents, AGENTS);
const faults = pick('faults', options.faults, ['none', ...Object.keys(FAULTS)]);
const apps = await installApps(options.apps);
const listings = {};

/** Each worker has a browser of its own, since the peer sees every tab. */
async function equip() {
  const port = await freePort();
  const browser = await launchChromium([`--remote-debugging-port=${port}`]);
  const [relay, peer] = await Promise.all([startRelay(), startPeer(port)]);
  for (const [name, { client }] of Object.entries({ footfall: relay, peer })) {
    listings[name] = countTokens(JSON.stringify((await client.listTools()).tools));
  }
  const drivers = { ...peerDrivers(peer), 'exploring-find': findingAgentFor };
  return { browser, relay, drivers, stop: () => Promise.all([relay.stop(), peer.stop(), browser.close()]) };
}

const jobs = listJobs(apps, { ...options, agents: 'mapped,routine', faults: 'none', checks: 'on' });
const mapped = jobs.filter(({ agent }) => agent === 'mapped');
const routineOf = ({ app, task }) => jobs.find((job) => job.agent === 'routine' && job.app === app && job.task.name === task.name);
// An app says no to some tasks, so those have no routine.
const plain = mapped.flatMap((run) => agents.flatMap((agent) => (agent === 'routine' ? (routineOf(run) ?? []) : { ...run, agent })));
const sources = jobs.filter((job) => plain.some(({ source }) => source === job || source?.source === job));

// Each task that writes meets one fault, in turn, and it is the same for every agent.
const given = faults.filter((fault) => fault !== 'none');
const faulty = mapped
  .filter(({ task }) => task.writes && !task.rejected && given.length > 0)
  .map((run, at) => ({ ...run, fault: given[at % given.length] }))
  .filter(({ task, fault }) => applies(task, fault))
  .flatMap((run) => agents.filter((agent) => MEET_FAULTS.includes(agent)).map((agent) => ({ ...run, agent })));

const isTimed = faults.includes('none');
await performAll([...(isTimed ? sources : []), ...faulty], { ...options, equip, workers: UNTIMED_WORKERS });
const timed = isTimed ? await performAll(plain, { ...options, equip, workers: 1 }) : [];

console.table(summary(agents, timed, faulty));
console.log(`The list of tools takes ${listings.footfall} tokens with footfall, and ${listings.peer} with the peer.`);
for (const miss of misses(timed, faulty)) {
  console.error(`Missed. ${miss}`);
  process.exitCode = 1;
}
