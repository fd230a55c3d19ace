// A draft, and an action that is in the map. One form edits both.

import type { ComponentChildren } from 'preact';
import type { ActionChange, Draft, MapAction } from '../../../../api/teaching.js';
import { legible } from '../../../approvals/card.js';
import { useLive } from '../../live.js';
import { Badge, Code, Words } from '../../parts.js';
import { Press } from '../edited.js';
import { Form, Naming, namingIn, Row, Tick } from './row.js';

type Editable = Pick<MapAction, 'name' | 'does' | 'risky' | 'once' | 'checked'> & {
  fields: { key: string; label?: string; required: boolean }[];
};

const Settings = ({ action: { name, does, risky, once, checked, fields } }: { action: Editable }) => (
  <>
    <Naming name={name} does={does} />
    <Tick name="risky" on={risky}>
      Needs my yes each time
    </Tick>
    <Tick name="once" on={once}>
      Never twice with the same input
    </Tick>
    {checked && (
      <Tick name="check" on>
        Check on the page that it worked
      </Tick>
    )}
    {fields.map(({ key, label, required }) => (
      <Tick key={key} name="required" value={key} on={required}>
        <Words>{label || key}</Words> must be given
      </Tick>
    ))}
  </>
);

const changeIn = (form: FormData, { checked, fields }: Editable): ActionChange => ({
  ...namingIn(form),
  risky: form.has('risky'),
  once: form.has('once'),
  ...(checked && { check: form.has('check') }),
  required: Object.fromEntries(fields.map(({ key }) => [key, form.getAll('required').includes(key)])),
});

const Fact = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <p>
    <span class="faint">{title}</span> {children}
  </p>
);

export function DraftRow({ draft }: { draft: Draft }) {
  const { edit, tryOut } = useLive();
  const { key, id, does, kind, fields, check } = draft;
  const editable = { ...draft, fields: fields.filter(({ key }) => key), once: false, checked: check !== undefined };
  const isAction = kind === 'action';
  const accept = (change?: ActionChange) => edit({ edit: 'accept', drafts: [{ key, ...change }] }, `Accepted ${change?.name ?? id}.`);
  const changed = (form: FormData) => (isAction ? changeIn(form, editable) : { name: namingIn(form).name });
  async function acceptAndTry(form: FormData): Promise<void> {
    if (await accept(changed(form))) tryOut(id.slice(0, -draft.name.length) + namingIn(form).name);
  }
  const summary = (
    <>
      <p class="line wrap faint">
        <Code>{id}</Code>
        {!isAction && <Badge>text to read</Badge>}
        {draft.risky && <Badge tone="warn">needs a yes</Badge>}
        {draft.by === 'agent' && <Badge tone="accent">from the agent</Badge>}
      </p>
      <p>
        {draft.gesture !== does && <Words>{`${draft.gesture}. `}</Words>}
        <span class="faint">On</span> <Code>{draft.page}</Code>
      </p>
      {fields.length > 0 && (
        <Fact title="Takes">
          <Words>{fields.map(({ label, key, required }) => (label || key) + (required ? '' : ' (optional)')).join(', ')}</Words>
        </Fact>
      )}
      {isAction && (
        <Fact title="Check:">
          <Words>{check ?? "None. Its request and the page's messages decide."}</Words>
        </Fact>
      )}
    </>
  );
  const aside = (
    <Press label={legible(`Accept ${id}`)} press={() => accept()}>
      Accept
    </Press>
  );
  const form = () => (
    <Form label={`Draft ${id}`}>
      {(read) => (
        <>
          {isAction ? <Settings action={editable} /> : <Naming name={draft.name} />}
          <div class="line wrap">
            <Press primary submits press={() => accept(changed(read()))}>
              Save and accept
            </Press>
            {isAction && <Press press={() => acceptAndTry(read())}>Accept and try</Press>}
            <span class="grow" />
            <Press press={() => edit({ edit: 'decline', keys: [key] }, `Deleted the draft ${id}.`)}>Delete</Press>
          </div>
        </>
      )}
    </Form>
  );
  return <Row name={id} does={does} summary={summary} aside={aside} form={form} />;
}

export function ActionRow({ action }: { action: MapAction }) {
  const { edit, tryOut } = useLive();
  const { id, does } = action;
  const summary = (
    <p class="line wrap faint">
      <Code>{id}</Code>
      {action.risky && <Badge tone="warn">needs a yes</Badge>}
      {action.once && <Badge>once</Badge>}
      {action.checked && <Badge tone="good">checked</Badge>}
    </p>
  );
  const aside = (
    <Press label={legible(`Try ${id}`)} press={() => tryOut(id)}>
      Try…
    </Press>
  );
  const form = (close: () => void) => {
    async function save(fields: FormData): Promise<void> {
      const change = changeIn(fields, action);
      if (await edit({ edit: 'change', id, change }, `Saved ${change.name}.`)) close();
    }
    return (
      <Form label={`Action ${id}`}>
        {(read) => (
          <>
            <Settings action={action} />
            <div class="line wrap">
              <Press primary submits press={() => save(read())}>
                Save
              </Press>
              <span class="grow" />
              <Press press={() => edit({ edit: 'remove', id }, `Deleted ${id}.`)}>Delete</Press>
            </div>
          </>
        )}
      </Form>
    );
  };
  return <Row name={id} does={does} summary={summary} aside={aside} form={form} />;
}
