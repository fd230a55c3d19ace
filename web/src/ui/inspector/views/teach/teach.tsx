// Teaching, and the review without which nothing joins the map.

import { useState } from 'preact/hooks';
import type { Draft } from '../../../../api/teaching.js';
import { legible } from '../../../approvals/card.js';
import type { Taught, TeachingStep } from '../../editing.js';
import { useAnswer, useLive } from '../../live.js';
import { Code, download, ICONS, Icon, Notice, Section, Words } from '../../parts.js';
import type { Overview } from '../../shapes.js';
import { ask } from '../../source.js';
import { Press } from '../edited.js';
import { useFilter } from '../filter.js';
import { useKeptFocus } from '../focus.js';
import { onEscape } from '../keys.js';
import { counted } from '../wording.js';
import { ActionRow, DraftRow } from './actions.js';
import { Routines } from './routines.js';

const MOST_NOTICES = 5;

/** What was shown last comes first, and what no gesture showed comes last. */
const latestLesson = ({ lessons }: Draft) => Math.max(-1, ...lessons);

/** A button for what cannot be undone, which takes a second press. */
function Twice({ sure, press, children }: { sure: string; press(): void; children: string }) {
  const [armed, setArmed] = useState(false);
  function pressed(): void {
    setArmed(!armed);
    if (armed) press();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the events come from its button.
    <span class={armed ? 'armed' : undefined} onFocusOut={() => setArmed(false)} onKeyDown={onEscape(armed, () => setArmed(false))}>
      <Press press={pressed}>{armed ? sure : children}</Press>
    </span>
  );
}

function Controls({ taught: { recording, pointing, full }, step }: { taught: Taught; step(step: TeachingStep): void }) {
  const [title, hint] = pointing
    ? ['Click the text in the page', 'That click does nothing else. The agent will be able to read what is there.']
    : recording
      ? ['Watching you use the site', 'Do each thing once, and give the page a moment to answer. What you type stays out of the map.']
      : ['Show it how', 'Use the site as you always do. Each thing becomes a draft, which no agent gets until you accept it.'];
  return (
    <div class="card stack">
      <div role="status">
        <p class="line">
          {(recording || pointing) && <span class="pulse" />}
          <strong>{title}</strong>
        </p>
        <p class="faint">{hint}</p>
      </div>
      {full && <Notice tone="warn">There is no room for more lessons. Accept what you want, and then clear them.</Notice>}
      <div class="line wrap">
        <Press primary press={() => step(recording ? 'stop' : 'start')}>
          {recording ? 'Stop teaching' : 'Start teaching'}
        </Press>
        <Press press={() => step(pointing ? 'stopPointing' : 'point')}>{pointing ? 'Stop pointing' : 'Point at text'}</Press>
      </div>
    </div>
  );
}

function LocalVersion({ local, exportMine }: { local: Taught['local']; exportMine(): void }) {
  const { edit } = useLive();
  const discard = (
    <Twice sure="Discard for good?" press={() => edit({ edit: 'dropLocal' }, 'Your version is discarded.')}>
      Discard my version
    </Twice>
  );
  if (local === 'unpublished') {
    return (
      <Notice tone="accent">
        <p>
          <b>Not published yet.</b> Your version runs only in this browser. Export it, and serve the file as the tag's <code>data-map</code>
          .
        </p>
        {discard}
      </Notice>
    );
  }
  return (
    <Notice tone="warn">
      <p>
        <b>The site's map has changed</b> since you made your version. The site's is running, and yours is set aside.
      </p>
      <div class="line wrap">
        <Press press={exportMine}>Export my version</Press>
        <Press press={() => edit({ edit: 'useLocal' }, "Your version runs in place of the site's.")}>Use my version</Press>
        {discard}
      </div>
    </Notice>
  );
}

function Readings({ ids }: { ids: string[] }) {
  const { edit } = useLive();
  return (
    <Section title="Texts that agents read" count={ids.length}>
      <ul class="list">
        {ids.map((id) => (
          <li key={id} class="entry line">
            <span class="grow">
              <Code>{id}</Code>
            </span>
            <Press label={legible(`Delete ${id}`)} press={() => edit({ edit: 'removeReading', id }, `Deleted ${id}.`)}>
              Delete
            </Press>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Teach({ overview }: { overview: Overview }) {
  const { source, failed, edit } = useLive();
  const taught = useAnswer({ ask: 'taught' });
  const [actions, filter] = useFilter(taught?.actions ?? [], 'Filter actions', ({ id, does }) => `${id} ${does}`);
  const view = useKeptFocus();
  if (!taught) return null;
  const { drafts, notices, local } = taught;

  const step = (step: TeachingStep) => void ask(source, { ask: 'teach', step }).catch(failed);
  const save = (local: boolean) =>
    ask(source, { ask: 'export', local }).then((text) => download(`${overview.graphId}.json`, 'application/json', text), failed);
  const acceptAll = drafts.length > 0 && (
    <Press
      primary
      press={() => edit({ edit: 'accept', drafts: drafts.map(({ key }) => ({ key })) }, `Accepted ${counted(drafts.length, 'draft')}.`)}
    >
      Accept all
    </Press>
  );
  const exporting = taught.hasMap && (
    <Press press={() => save(false)}>
      <Icon path={ICONS.download} />
      Export map
    </Press>
  );
  const setAside = local === 'outdated';

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key comes from its controls.
    <div class="view teach" ref={view} onKeyDown={onEscape(taught.pointing, () => step('stopPointing'))}>
      {setAside && <LocalVersion local={local} exportMine={() => save(true)} />}
      <Controls taught={taught} step={step} />
      <div aria-live="polite" class="notices">
        {notices.length > 0 && (
          <Section title="Gave no draft" count={notices.length}>
            <ul class="list">
              {notices
                .slice(-MOST_NOTICES)
                .reverse()
                .map(({ lesson, gesture, why }) => (
                  <li key={lesson} class="entry">
                    <p class="does">
                      <Words>{gesture}</Words>
                    </p>
                    <p class="why">
                      <Words>{why}</Words>
                    </p>
                  </li>
                ))}
            </ul>
          </Section>
        )}
      </div>
      <Section title="Drafts" count={drafts.length} aside={acceptAll}>
        <p class="spoken" role="status">
          {counted(drafts.length, 'draft')}
        </p>
        {drafts.length === 0 ? (
          <p class="faint">None. What you teach appears here, and so does what an agent does by exploring.</p>
        ) : (
          <ul class="list">
            {drafts
              .toSorted((a, b) => latestLesson(b) - latestLesson(a))
              .map((draft) => (
                <DraftRow key={draft.key} draft={draft} />
              ))}
          </ul>
        )}
        {drafts.length + notices.length > 0 || taught.full ? (
          <p>
            <Twice sure="Clear for good?" press={() => step('forget')}>
              Clear the lessons
            </Twice>
          </p>
        ) : null}
      </Section>
      <Section title="In the map" count={taught.actions.length} aside={exporting}>
        {local && !setAside && <LocalVersion local={local} exportMine={() => save(true)} />}
        {filter}
        {actions.length === 0 ? (
          <p class="faint">{taught.actions.length > 0 ? 'None that match.' : 'No actions yet.'}</p>
        ) : (
          <ul class="list">
            {actions.map((action) => (
              <ActionRow key={action.id} action={action} />
            ))}
          </ul>
        )}
      </Section>
      {taught.readings.length > 0 && <Readings ids={taught.readings} />}
      <Routines routines={taught.routines} shown={taught.shown} overview={overview} />
    </div>
  );
}
