// What was wanted and could not be done, as a backlog.

import { useState } from 'preact/hooks';
import { useAnswer, useLive } from '../live.js';
import { Badge, download, Empty, ICONS, Icon, Section, Words } from '../parts.js';
import type { BacklogItem, Overview } from '../shapes.js';
import { ask } from '../source.js';
import { useKeptFocus } from './focus.js';
import { RepairOffer } from './repair.js';
import { counted, reasonInWords, timeOf, WHO } from './wording.js';

const AT_A_TIME = 50;

function describe({ kind, reason = '', request, does, affordanceId = '', pages, offGraph }: BacklogItem): [title: string, cause: string] {
  if (kind === 'dead-end')
    return [`Dead end at ${pages[0] ?? 'a page'}`, offGraph ? 'It is not on the map' : 'An agent can do nothing there'];
  if (kind === 'explored') return [does ?? affordanceId, 'Done by exploring: the map has no action for it'];
  if (kind === 'fire-refused') return [does ?? affordanceId, reason ? reasonInWords(reason) : 'It failed in the app'];
  if (kind === 'fire-unknown') return [does ?? affordanceId, `Outcome unknown. ${reasonInWords(reason)}`.trim()];
  return [request ?? does ?? affordanceId, reasonInWords(kind === 'unmaterialized-fire' ? 'NOT_MATERIALIZED' : reason)];
}

function Items({ items, tone, canRepair }: { items: BacklogItem[]; tone: 'accent' | 'bad'; canRepair?: boolean }) {
  return (
    <ol class="list">
      {items.map((item) => {
        const [title, cause] = describe(item);
        const context = [item.principals.map((principal) => WHO[principal]).join(', '), item.pages.join(', '), timeOf(item.lastSeen)];
        return (
          <li class="gap">
            <b class={`times ${tone}`}>{item.count.toLocaleString('en')}×</b>{' '}
            <div class="grow">
              <p class="does">
                <Words>{title}</Words>
              </p>
              <p>
                <Words>{item.note ? `${cause}: ${item.note}` : cause}</Words>
              </p>
              <p class="line wrap faint">
                <Badge>
                  <code>{item.reason ?? item.kind}</code>
                </Badge>
                <Words>{context.filter(Boolean).join(' · ')}</Words>
              </p>
              {canRepair && item.repair && <RepairOffer repair={item.repair} />}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

export function Gaps({ overview: { graphId, gaps, gapsEver, teaching } }: { overview: Overview }) {
  const { source, failed, edits } = useLive();
  const [limit, setLimit] = useState(AT_A_TIME);
  // Grouping reads every gap row, so it is done again only when those or the map have changed.
  const backlog = useAnswer({ ask: 'backlog', limit }, `${gaps} of ${gapsEver}, ${edits}`);
  const view = useKeptFocus();
  if (gaps === 0) {
    return (
      <Empty icon={ICONS.gaps} title="No gaps">
        When an action fails, or an agent is refused or reports that something is missing, it is counted here.
      </Empty>
    );
  }
  if (!backlog) return null;
  const { items, itemsTotal, security, securityTotal, retries } = backlog;

  const save = () =>
    ask(source, { ask: 'gaps' }).then(
      (rows) => download(`${graphId}-gaps.jsonl`, 'application/jsonl', rows.map((row) => `${JSON.stringify(row)}\n`).join('')),
      failed,
    );
  const more = (total: number) =>
    total > limit && (
      <button type="button" class="button" onClick={() => setLimit(limit + AT_A_TIME)}>
        Show more
      </button>
    );

  return (
    <div ref={view}>
      <div class="toolbar line">
        <p class="grow faint">{counted(gaps, 'row')}</p>
        <button type="button" class="button" onClick={save}>
          <Icon path={ICONS.download} />
          Export JSON Lines
        </button>
      </div>
      <div class="view columns">
        <Section title="Backlog" count={itemsTotal}>
          {items.length > 0 ? <Items items={items} tone="accent" canRepair={!!teaching} /> : <p class="card faint">Nothing is missing.</p>}
          {more(itemsTotal)}
          {retries > 0 && <p class="faint">Left out: {counted(retries, 'stale cursor')}, which an agent simply retries.</p>}
        </Section>
        {securityTotal > 0 && (
          <Section title="Security" count={securityTotal} aside={<span class="faint">Stopped on purpose</span>}>
            <Items items={security} tone="bad" />
            {more(securityTotal)}
          </Section>
        )}
      </div>
    </div>
  );
}
