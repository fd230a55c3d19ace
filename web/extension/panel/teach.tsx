// Teach mode: recording, and then the review without which nothing is served.

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Proposal, Review } from '../../src/api/teach.js';
import { Badge, Code, ICONS, Icon, Notice, Section, Words } from '../../src/ui/inspector/parts.js';
import type { Place, TeachingView, View } from '../requests.js';
import { Button, counted, OWN_ICONS, submitting, Twice, useTask } from './parts.js';
import { request } from './worker.js';

type Edit = Partial<Review & { keep: boolean }>;

interface Draft {
  edits: Map<string, Edit>;
  /** How many actions the last save added. */
  saved?: number | undefined;
}

/** These outlast the view, which goes whenever the person turns to another tab. */
const drafts = new Map<string, Draft>();

function draftAt({ tab, origin }: Place): Draft {
  const draft = drafts.get(`${tab} ${origin}`) ?? { edits: new Map() };
  drafts.set(`${tab} ${origin}`, draft);
  return draft;
}

function Invitation(props: { icon?: string; title: string; says: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon path={props.icon ?? OWN_ICONS.teach} />
      <h2>{props.title}</h2>
      <p>{props.says}</p>
      <div class="line wrap choices">{props.children}</div>
    </div>
  );
}

function Recording({ teaching: { proposals }, finish }: { teaching: TeachingView; finish(): void }) {
  return (
    <>
      <div class="card stack">
        <div class="line">
          <span class="pulse" />
          <strong class="grow">Watching you use the site</strong>
          <Button primary onClick={finish}>
            Review
          </Button>
        </div>
        <p class="faint">Do each thing once, and give the page a moment to answer. What you type is not kept.</p>
      </div>
      <Section title="Seen so far" count={proposals.length}>
        <div aria-live="polite">
          {proposals.length === 0 ? (
            <p class="card faint">Nothing yet. Click a button or send a form in the page.</p>
          ) : (
            <ul class="list">
              {proposals.map(({ key, name, gesture, check, page }) => (
                <li key={key} class="entry">
                  <div class="line">
                    <strong class="grow">
                      <Words>{name}</Words>
                    </strong>
                    <Badge>
                      <Code>{page}</Code>
                    </Badge>
                  </div>
                  <p>
                    <Words>{gesture}</Words>
                  </p>
                  <p class="faint">
                    <Words>{check ?? 'No change seen yet.'}</Words>
                  </p>
                </li>
              ))}
            </ul>
          )}
        </div>
      </Section>
    </>
  );
}

function Tick({ on, set, children }: { on: boolean; set(on: boolean): void; children: ComponentChildren }) {
  return (
    <label class="tick">
      <input type="checkbox" checked={on} onChange={({ currentTarget }) => set(currentTarget.checked)} />
      <span>{children}</span>
    </label>
  );
}

function ProposalForm({ proposal, review, edit }: { proposal: Proposal; review: Required<Edit>; edit(change: Edit): void }) {
  return (
    <fieldset class="card stack" aria-label={proposal.gesture}>
      <div class="line top-aligned">
        <div class="grow">
          <Tick on={review.keep} set={(keep) => edit({ keep })}>
            <span class="spoken">Keep: </span>
            <strong>
              <Words>{proposal.gesture}</Words>
            </strong>
          </Tick>
        </div>
        <Badge>
          <Code>{proposal.page}</Code>
        </Badge>
      </div>
      {review.keep && (
        <>
          <div class="pair">
            <label class="field">
              Name
              <input required spellcheck={false} value={review.name} onInput={({ currentTarget }) => edit({ name: currentTarget.value })} />
            </label>
            <label class="field">
              What it does, for the agent
              <input required value={review.does} onInput={({ currentTarget }) => edit({ does: currentTarget.value })} />
            </label>
          </div>
          <Tick on={review.risky} set={(risky) => edit({ risky })}>
            Risky: ask me each time
          </Tick>
          {proposal.check ? (
            <Tick on={review.verify} set={(verify) => edit({ verify })}>
              Check that it worked
              <span class="faint detail">
                <Words>{proposal.check}</Words>
              </span>
            </Tick>
          ) : (
            <Notice tone="warn">Nothing was seen to change, so the agent cannot be told whether it worked.</Notice>
          )}
        </>
      )}
    </fieldset>
  );
}

function Reviewing({ place, teaching: { proposals, full }, step }: { place: Place; teaching: TeachingView; step(step: Step): void }) {
  const { run, failure } = useTask();
  const [, redraw] = useState({});
  const draft = draftAt(place);
  const reviewOf = ({ key, name, does, risky, check }: Proposal) =>
    ({ key, name, does, risky, verify: check !== undefined, keep: true, ...draft.edits.get(key) }) as Required<Edit>;
  const reviews = proposals.map(reviewOf).filter(({ keep }) => keep);
  const edit = (key: string, change: Edit) => {
    draft.edits.set(key, { ...draft.edits.get(key), ...change });
    redraw({});
  };
  async function save(): Promise<void> {
    await request('saveLessons', { ...place, reviews });
    draft.saved = reviews.length;
  }
  return (
    <form onSubmit={submitting(() => run(save))}>
      <Section title="Review what you taught" count={proposals.length}>
        <p class="faint">
          {proposals.length > 0
            ? 'An agent is offered none of this until you save. Untick what it should not do, and mark what is hard to undo.'
            : 'No action was seen. Resume, and use the page.'}
        </p>
        {full && <Notice tone="warn">Recording stopped because there is no room for more. Save these, and then teach again.</Notice>}
        {proposals.map((proposal) => (
          <ProposalForm key={proposal.key} proposal={proposal} review={reviewOf(proposal)} edit={(change) => edit(proposal.key, change)} />
        ))}
        <div class="stack finish">
          {failure}
          <div class="line wrap">
            <button type="submit" class="button primary" disabled={reviews.length === 0}>
              Save {counted(reviews.length, 'action')}
            </button>
            {!full && <Button onClick={() => step('record')}>Resume</Button>}
            <span class="grow" />
            <Twice sure="Discard all?" onClick={() => step('discard')}>
              Discard
            </Twice>
          </div>
        </div>
      </Section>
    </form>
  );
}

type Step = 'record' | 'pause' | 'discard';

export function TeachView({ place, view, turnTo }: { place: Place | undefined; view: View; turnTo(tab: string): void }) {
  const { run, failure } = useTask();
  const { teaching, state, relay } = view;
  if (!place) {
    return (
      <Invitation title="Switch this site on first" says="footfall learns a site by watching you use it, and it cannot see this one.">
        <Button onClick={() => turnTo('site')}>Go to Site</Button>
      </Invitation>
    );
  }
  if (state === 'native') return <Invitation title="Nothing to teach" says="This page runs footfall itself, with a map of its own." />;

  const draft = draftAt(place);
  const step = (step: Step) => run(() => request('teach', { ...place, step }));
  const start = () => {
    draft.edits.clear();
    draft.saved = undefined;
    step('record');
  };
  if (teaching) {
    return (
      <div class="view measure">
        {failure}
        {teaching.recording ? (
          <Recording teaching={teaching} finish={() => step('pause')} />
        ) : (
          <Reviewing place={place} teaching={teaching} step={step} />
        )}
      </div>
    );
  }
  return draft.saved ? (
    <Invitation icon={ICONS.yes} title={`${counted(draft.saved, 'action')} saved`} says="Your agent can use this site's map from now on.">
      <Button primary onClick={() => turnTo(relay ? 'actions' : 'relay')}>
        {relay ? 'See the actions' : 'Connect your agent'}
      </Button>
      <Button onClick={start}>Teach more</Button>
      {failure}
    </Invitation>
  ) : (
    <Invitation
      title="Show it how"
      says="Use the site as you always do, and footfall drafts an action for each thing. You review them before any is offered."
    >
      <Button primary onClick={start}>
        Start teaching
      </Button>
      {failure}
    </Invitation>
  );
}
