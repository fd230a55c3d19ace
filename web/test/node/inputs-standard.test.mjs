import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { type } from 'arktype';
import * as v from 'valibot';
import { z } from 'zod';
import { buildNavigationGraph, GraphValidationError } from '../../dist/index.js';

const start = (input, options) =>
  buildNavigationGraph('app', { pages: { home: { actions: { act: { does: 'Act', input } } } } }).createSession(options);
const fire = (session, payload) => session.fire('home.act', { source: 'user', payload });
const expects = (input) => start(input).available().edges[0].expects;

const valibot = v.object({ count: v.number(), to: v.array(v.object({ city: v.picklist(['Oslo']) })) });
const arktype = type({ count: 'number', to: type({ city: "'Oslo'" }).array() });

for (const [library, schema] of Object.entries({ Valibot: valibot, ArkType: arktype })) {
  test(`${library} refuses with paths and none of its messages, whatever checkPayloadShape says`, () => {
    const session = start(schema, { checkPayloadShape: false });
    assert.equal(fire(session, { count: 1, to: [{ city: 'Oslo' }] }).ok, true);
    assert.deepEqual(fire(session, { count: 'secret', to: [{ city: 'secret' }] }), {
      ok: false,
      reason: 'PAYLOAD_INVALID',
      issues: "'count' is not valid; 'to.0.city' is not valid",
    });
    assert.equal(fire(session, 'secret').issues, 'the payload is not valid');
  });

  test(`${library} gives at most ten issues`, () => {
    const { issues } = fire(start(schema), { count: 1, to: Array.from({ length: 500 }, () => ({})) });
    assert.deepEqual(issues.split('; ').slice(9), ["'to.9.city' is not valid", '…']);
  });

  test(`${library} checks an action that a mount declares`, () => {
    const session = start('none');
    session.registerActions('home', { actions: { send: { does: 'Send', input: schema, handler() {} } } });
    assert.equal(session.fire('home.send', { source: 'agent', payload: { to: [] } }).issues, "'count' is not valid");
    assert.equal(session.available().edges.find((edge) => edge.affordanceId === 'home.send').schema, schema);
  });
}

test('the handler gets the payload itself, and not what the schema makes of it', async () => {
  const session = start(type({ count: 'string.numeric.parse' }));
  const payload = { count: '2' };
  let received;
  session.registerActions('home', { handlers: { act: (given) => (received = given) } });
  await fire(session, payload).whenSettled;
  assert.equal(received, payload);
  assert.deepEqual(received, { count: '2' });
});

test('an action expects the JSON Schema that its schema offers, as one frozen object', () => {
  for (const schema of [arktype, toStandardJsonSchema(valibot)]) {
    const shown = expects(schema);
    assert.deepEqual(shown, structuredClone(schema['~standard'].jsonSchema.input({ target: 'draft-2020-12' })));
    assert.deepEqual(shown.required, ['count', 'to']);
    assert.equal(expects(schema), shown);
    assert.ok(Object.isFrozen(shown.properties.to));
  }
});

test('a schema that offers only the older draft is asked for that', () => {
  const input = ({ target }) => (target === 'draft-07' ? { type: 'string' } : assert.fail('unsupported'));
  assert.deepEqual(expects({ '~standard': { validate: (value) => ({ value }), jsonSchema: { input } } }), { type: 'string' });
});

test('a schema that offers no JSON Schema, or cannot write one, expects a sentence', () => {
  for (const schema of [valibot, toStandardJsonSchema(v.date())]) assert.match(expects(schema), /checked when the action is fired/);
});

test('a JSON Schema that carries a hidden validator is checked by it', () => {
  const schema = z.toJSONSchema(z.object({ to: z.email() }));
  assert.equal(fire(start(schema), { to: 'secret' }).issues, "'to' is not valid");
});

test('an asynchronous answer passes with one warning, and its rejection is handled', async (t) => {
  const unhandled = t.mock.fn();
  process.on('unhandledRejection', unhandled);
  t.after(() => process.off('unhandledRejection', unhandled));
  const warnings = [];
  const offline = v.checkAsync(() => Promise.reject(new Error('offline')));
  const session = start(v.pipeAsync(v.string(), offline), { onWarn: (warning) => warnings.push(warning) });

  assert.deepEqual([fire(session, 'a').ok, fire(session, 7).ok], [true, true]);
  await setImmediate();
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /"home\.act".*asynchronously/);
  assert.equal(unhandled.mock.callCount(), 0);
});

test('what a schema throws goes to the developer and not into the refusal', () => {
  const warnings = [];
  const session = start(v.pipe(v.string(), v.transform(BigInt)), { onWarn: (warning) => warnings.push(warning) });
  assert.equal(fire(session, 'secret').issues, 'the payload could not be checked, because the validator threw');
  assert.match(warnings.join(), /"home\.act" threw.*SyntaxError/);
});

test('any other function is refused as an input, with the forms that are accepted', () => {
  for (const input of [() => true, Object.assign(() => true, { parse() {} })]) {
    assert.throws(
      () => start(input),
      (error) => error instanceof GraphValidationError && /home\.act.*Standard Schema/.test(error.message),
    );
  }
});
