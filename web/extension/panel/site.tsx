// Switching a site on and off, and its map.

import { useRef } from 'preact/hooks';
import type { ExploreLevel } from '../../src/api/types/index.js';
import { Badge, download, ICONS, Icon, Notice, Section, Words } from '../../src/ui/inspector/parts.js';
import { EXPLORE_LEVELS, patternFor, type SiteView as Site, siteOf, type View } from '../requests.js';
import { Button, counted, OWN_ICONS, submitting, Twice, useTask } from './parts.js';
import { request } from './worker.js';

async function switchSite(origin: string, on: boolean): Promise<void> {
  if (on) await chrome.permissions.request({ origins: [patternFor(origin)] });
  await request('switchSite', { origin, on });
}

function Switch({ site, run }: { site: Site; run(work: () => Promise<void>): void }) {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={site.on}
      aria-label={`Use footfall on ${site.origin}`}
      onClick={() => run(() => switchSite(site.origin, !site.on))}
    />
  );
}

function standing({ site, state }: View): string {
  if (!site?.on) return 'footfall cannot see or touch this site. Switch it on to let your agent work here.';
  if (state === 'serving') return 'What you and your agent do here is recorded in this tab. Risky actions wait for you to approve them.';
  if (state === 'unmapped') return 'Nothing is offered to an agent until this site has a map, or may be explored.';
  return state === 'away' ? 'Waiting for the page to load.' : 'The extension has no session in this tab.';
}

function ThisSite({ site, view }: { site: Site; view: View }) {
  const { run, failure } = useTask();
  const problem = site.problem ?? view.problem;
  return (
    <Section title="This site">
      <div class="card stack">
        <div class="line">
          <strong class="grow origin">{site.origin}</strong>
          <Badge tone={site.on ? 'good' : 'plain'}>{site.on ? 'On' : 'Off'}</Badge>
          <Switch site={site} run={run} />
        </div>
        <p class="faint">{standing(view)}</p>
        {view.state === 'native' && (
          <Notice tone="accent">This page runs footfall itself, so the extension stands aside. Use the page's own approvals.</Notice>
        )}
        {problem && (
          <Notice tone="bad">
            <Words>{problem}</Words>
          </Notice>
        )}
        {failure}
      </div>
    </Section>
  );
}

const LEVEL_WORDS: Record<ExploreLevel, [label: string, means: string]> = {
  off: ['Off', "Only the map's actions."],
  read: ['Read', 'It can read the whole page.'],
  ask: ['Ask', 'It can read and move around, and asks you before anything else.'],
  free: ['Free', 'It can use anything, and asks only where the map says so.'],
};

function Exploring({ site: { origin, explore } }: { site: Site }) {
  const { run, failure } = useTask();
  return (
    <Section title="Beyond the map">
      <div class="card stack" role="radiogroup" aria-label="What your agent may do beyond the map">
        {EXPLORE_LEVELS.map((level) => (
          <label key={level} class="tick">
            <input
              type="radio"
              name="explore"
              checked={level === explore}
              onChange={() => run(() => request('setExplore', { origin, explore: level }))}
            />
            <span>
              <strong>{LEVEL_WORDS[level][0]}</strong> <span class="faint">{LEVEL_WORDS[level][1]}</span>
            </span>
          </label>
        ))}
        {explore === 'ask' && <p class="faint">What you allow without asking is listed under Approvals.</p>}
        {failure}
      </div>
    </Section>
  );
}

function UnknownSite() {
  const { run, failure } = useTask();
  const switchOn = async (address: string) => {
    const origin = siteOf(address.includes('://') ? address : `https://${address}`);
    if (!origin) throw new Error(`"${address}" is not the address of a site. Give one like https://app.example.com.`);
    await switchSite(origin, true);
  };
  return (
    <Section title="This site">
      <form class="card stack" onSubmit={submitting((fields) => run(() => switchOn(String(fields.get('address')).trim())))}>
        <strong>footfall cannot see this tab</strong>
        <p class="faint">Click the footfall button in the toolbar to show it which site you are on, or enter the address.</p>
        <label class="field">
          Address of the site
          <input name="address" required spellcheck={false} placeholder="https://app.example.com" />
        </label>
        {failure}
        <div class="line">
          <button type="submit" class="button primary">
            Switch on
          </button>
        </div>
      </form>
    </Section>
  );
}

function SiteMap({ site: { origin, map, on }, teach }: { site: Site; teach: (() => void) | undefined }) {
  const { run, failure } = useTask();
  const picker = useRef<HTMLInputElement>(null);
  async function importFrom(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    input.value = '';
    if (file) await request('importMap', { origin, text: await file.text(), name: file.name });
  }
  const exportMap = async () => download(`${map?.id}.json`, 'application/json', await request('exportMap', { origin }));
  return (
    <Section title="Its map">
      <div class="card stack">
        {map ? (
          <div>
            <strong>
              <Words>{map.id}</Words>
            </strong>
            <p class="faint">{`${counted(map.actions, 'action')} on ${counted(map.pages, 'page')}. An import replaces it.`}</p>
          </div>
        ) : (
          <p class="faint">A map gives an agent named actions, with checks. Teach one by using the site, or import a file.</p>
        )}
        {map?.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            <Words>{warning}</Words>
          </Notice>
        ))}
        {failure}
        <div class="line wrap">
          {on && teach && (
            <Button primary={!map} onClick={teach}>
              <Icon path={ICONS.teach} /> {map ? 'Teach' : 'Teach this site'}
            </Button>
          )}
          <Button onClick={() => picker.current?.click()}>
            <Icon path={OWN_ICONS.upload} /> Import
          </Button>
          {map && (
            <Button onClick={() => run(exportMap)}>
              <Icon path={ICONS.download} /> Export
            </Button>
          )}
          <input ref={picker} hidden type="file" accept=".json" onChange={({ currentTarget }) => run(() => importFrom(currentTarget))} />
        </div>
      </div>
    </Section>
  );
}

function AllSites({ sites }: { sites: Site[] }) {
  const { run, failure } = useTask();
  const summary = ({ map, problem }: Site) => (map ? counted(map.actions, 'action') : problem ? 'Cannot be read' : 'No map');
  return (
    <Section title="All your sites" count={sites.length}>
      {failure}
      <ul class="list">
        {sites.map((site) => (
          <li key={site.origin} class="line entry">
            <div class="grow">
              <div>{site.origin}</div>
              <div class="faint">{summary(site)}</div>
            </div>
            <Twice label={`Forget ${site.origin}`} sure="Erase its map?" onClick={() => run(() => request('forgetSite', site))}>
              Forget
            </Twice>
            <Switch site={site} run={run} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function SiteView({ view, turnTo }: { view: View; turnTo(tab: string): void }) {
  const { site, sites, state } = view;
  return (
    <div class="view measure">
      {site ? <ThisSite site={site} view={view} /> : <UnknownSite />}
      {site?.on && state !== 'native' && <Exploring site={site} />}
      {site && <SiteMap site={site} teach={state === 'native' ? undefined : () => turnTo('teach')} />}
      {sites.length > 0 && <AllSites sites={sites} />}
    </div>
  );
}
