import assert from 'node:assert/strict';
import { test } from 'node:test';
import { InMemoryLogRecordExporter, LoggerProvider, SimpleLogRecordProcessor } from '@opentelemetry/sdk-logs';
import { exportToOpenTelemetry } from '../../dist/otel.js';
import { ADA, AGENT, assertWarned, fail, startWired } from '../support/sessions.mjs';

const shop = () =>
  startWired({ pay: { does: 'Pay', confirm: true }, look: { does: 'Look' } }, { requireHumanApproval: true, now: () => 1500 });

test('gaps, approvals and settlements reach the SDK, without the payload', async () => {
  const exporter = new InMemoryLogRecordExporter();
  const provider = new LoggerProvider({ processors: [new SimpleLogRecordProcessor({ exporter })] });
  const { session } = shop();
  exportToOpenTelemetry(session, provider.getLogger('shop'));

  const payload = { card: 'secret' };
  session.reportGap({ request: 'Gift wrap' });
  session.fire('home.pay', { ...AGENT, payload });
  const { askId } = session.confirmAsk('home.pay', { input: payload });
  session.approveAsk(askId, ADA);
  const { transition, whenSettled } = session.fire('home.pay', { ...AGENT, payload, askId });
  await whenSettled;
  await provider.forceFlush();

  const records = exporter.getFinishedLogRecords();
  assert.deepEqual(
    records.map(({ eventName, severityText, attributes }) => `${eventName} ${attributes['footfall.category']} ${severityText}`),
    ['gap demand INFO', 'gap audit WARN', 'confirm audit WARN', ...Array(3).fill('confirm audit INFO'), 'settlement outcome INFO'].map(
      (summary) => `footfall.${summary}`,
    ),
  );
  assert.deepEqual([records[0].hrTime, records[0].attributes['footfall.request']], [[1, 5e8], 'Gift wrap']);
  const { 'footfall.transitionId': id, 'footfall.effectStatus': status, 'footfall.outcome': outcome } = records.at(-1).attributes;
  assert.deepEqual([id, status, outcome], [transition.id, 'performed', 'committed']);
  assert.doesNotMatch(JSON.stringify(records.map(({ body, attributes }) => [body, attributes])), /secret/);
});

test('stopping and disposing each end an export', () => {
  const { session } = shop();
  const [stopped, kept] = [[], []];
  const stop = exportToOpenTelemetry(session, { emit: ({ body }) => stopped.push(body) });
  const stopLate = exportToOpenTelemetry(session, { emit: ({ body }) => kept.push(body) });
  stop();
  stop();
  session.fire('nothing', AGENT);
  session.fire('home.look', AGENT);
  session.dispose();
  stopLate();
  assert.deepEqual([stopped, kept], [[], ['gap fire-rejected nothing UNKNOWN_AFFORDANCE']]);
});

test('a logger that throws is warned of, and the fire still settles', async () => {
  const { session, warnings } = shop();
  exportToOpenTelemetry(session, { emit: fail });
  assert.equal((await session.fire('home.look', AGENT).whenSettled).effectStatus, 'performed');
  assertWarned(warnings, ['settlement', 'broken']);
});

test('a wrong argument is named', () => {
  assert.throws(() => exportToOpenTelemetry(undefined, { emit: fail }), { name: 'TypeError', message: /session/ });
  assert.throws(() => exportToOpenTelemetry(shop().session, new LoggerProvider()), { name: 'TypeError', message: /getLogger/ });
});
