// The map's routines, and making one from a run of history.

import type { Taught } from '../../editing.js';
import { useAnswer, useLive } from '../../live.js';
import { Code, Section, Words } from '../../parts.js';
import type { Overview } from '../../shapes.js';
import { Press } from '../edited.js';
import { timeOf, WHO } from '../wording.js';
import { Form, Naming, namingIn, Row, Tick, useOpening } from './row.js';

/** How far back in history the steps are looked for, and how many are offered. */
const RECORDS = 400;
const MOST_STEPS = 40;

function NewRoutine({ overview: { first, next }, shown, close }: { overview: Overview; shown: Taught['shown']; close(): void }) {
  const { edit } = useLive();
  const rows = useAnswer({ ask: 'history', first: Math.max(first, next - RECORDS), end: next });
  const steps = rows
    ?.filter(({ cause, effectStatus }) => cause.kind === 'fired' && effectStatus === 'performed')
    .sort((a, b) => a.number - b.number)
    .map(({ id, cause, instance, timestamp }) => ({ id, does: cause.does ?? '', instance, by: cause.principal, timestamp }))
    .concat(shown.map((step) => ({ ...step, instance: undefined, by: 'user' })))
    .sort((a, b) => a.timestamp - b.timestamp)
    .slice(-MOST_STEPS);
  async function save(fields: FormData): Promise<void> {
    const routine = { ...namingIn(fields), fires: fields.getAll('step').map(String) };
    if (await edit({ edit: 'saveRoutine', ...routine }, `Saved the routine ${routine.name}.`)) close();
  }
  return (
    <div class="card composing">
      <Form label="New routine">
        {(read) => (
          <>
            <Naming does="" />
            <fieldset class="stack">
              <legend class="faint">Its steps, from what has worked, oldest first</legend>
              {steps?.length === 0 && <p>Nothing has worked yet. Do the steps once, or have the agent do them.</p>}
              {steps?.map(({ id, does, instance, by, timestamp }) => (
                <Tick key={id} name="step" value={id}>
                  <Words>{does}</Words>{' '}
                  <span class="faint origin-of-step">
                    <Words>{[instance, WHO[by], timeOf(timestamp)].filter(Boolean).join(' · ')}</Words>
                  </span>
                </Tick>
              ))}
            </fieldset>
            <div class="line">
              <Press primary submits press={() => save(read())}>
                Save routine
              </Press>
              <Press press={close}>Cancel</Press>
            </div>
          </>
        )}
      </Form>
    </div>
  );
}

function RoutineRow({ routine: { name, does, steps, parameters } }: { routine: Taught['routines'][number] }) {
  const { edit } = useLive();
  const summary = (
    <>
      <p class="faint">
        <Code>{`${name}(${parameters.join(', ')})`}</Code>
      </p>
      <p>
        <Words>{steps.join(', then ')}</Words>
      </p>
    </>
  );
  const form = (close: () => void) => {
    async function save(fields: FormData): Promise<void> {
      const change = namingIn(fields);
      if (await edit({ edit: 'changeRoutine', name, change }, `Saved the routine ${change.name}.`)) close();
    }
    return (
      <Form label={`Routine ${name}`}>
        {(read) => (
          <>
            <Naming name={name} does={does} />
            <div class="line">
              <Press primary submits press={() => save(read())}>
                Save
              </Press>
              <span class="grow" />
              <Press press={() => edit({ edit: 'removeRoutine', name }, `Deleted the routine ${name}.`)}>Delete</Press>
            </div>
          </>
        )}
      </Form>
    );
  };
  return <Row name={name} does={does} summary={summary} form={form} />;
}

export function Routines({ routines, shown, overview }: Pick<Taught, 'routines' | 'shown'> & { overview: Overview }) {
  const { open, close, onKeyDown, opens } = useOpening();
  const opener = (
    <button type="button" class="button" {...opens}>
      New routine
    </button>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key comes from its controls.
    <div onKeyDown={onKeyDown}>
      <Section title="Routines" count={routines.length} aside={opener}>
        {open && <NewRoutine overview={overview} shown={shown} close={close} />}
        {routines.length > 0 && (
          <ul class="list">
            {routines.map((routine) => (
              <RoutineRow key={routine.name} routine={routine} />
            ))}
          </ul>
        )}
        {routines.length === 0 && !open && <p class="faint">Save steps that worked, and an agent runs them as one action.</p>}
      </Section>
    </div>
  );
}
