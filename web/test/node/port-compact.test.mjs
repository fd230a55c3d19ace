// Twin sessions hold the same conversation, one through a full port and one through a compact port.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { converse, isProse, POLICIES } from '../support/conversation.mjs';

/** Each call's two results, with the compact port's tools. */
const pairs = [];

before(async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const policy = POLICIES[seed % POLICIES.length];
    const [full, compact] = [await converse(seed, policy, {}), await converse(seed, policy, { compact: true })];
    assert.deepEqual(compact.session.transitions(), full.session.transitions());
    const tools = compact.port.tools();
    for (const [at, { tool, result }] of full.calls.entries()) pairs.push({ tool, tools, full: result, compact: compact.calls[at].result });
  }
});

const dataOf = (result) =>
  Object.fromEntries(
    Object.entries(result).flatMap(([key, field]) => (isProse(key) ? [] : [[key, key === 'routeTo' ? dataOf(field) : field]])),
  );

/** Works out the fields that a compact result leaves out, from that result alone. */
function restore(compact) {
  const { receipts, youAreOn, version, transitionId, effectStatus, effectVerified } = compact;
  return {
    ...dataOf(compact),
    ...(receipts && { does: receipts.willDo.does, receipts: { ...receipts, youAreOn, version } }),
    ...(transitionId && effectStatus === 'pending' && { settleWith: { tool: 'shop.did_it_work', arg: 'transitionId' } }),
    ...(transitionId && compact.materialized === false && { executed: false }),
    ...(typeof effectVerified === 'boolean' && { writesObserved: effectVerified }),
  };
}

test('every data field of a full result is in the compact one, or follows from it', () => {
  for (const { tool, full, compact } of pairs) {
    const restored = restore(compact);
    if ('toNode' in full) restored.toNode ??= compact.youAreOn;
    assert.deepEqual(restored, dataOf(full));
    if (tool === 'why' && full.ok) assert.equal(compact.why, full.why);
  }
});

const glossaryOf = (tools) =>
  tools.flatMap(({ description }) =>
    Array.from(description.matchAll(/\n(.+?)(?: \((\S+)\))?: (.+)/g), ([, cue, code, text]) => ({ cue, code, text })),
  );

/** Whether a reader of the result would know that the entry applies. */
function pointsTo(result, kept, { cue, code }) {
  const json = JSON.stringify(result);
  const shows = (word) => json.includes(word === 'empty' ? '"readySteps":[]' : word.replace(/^([^:]+)/, '"$1"'));
  return cue.split(/ with |^with | /).every((word) => word === '' || shows(word)) && (code === undefined || kept.split(' ').includes(code));
}

test('every explanation that a compact result drops stands in a description, under a cue that the result shows', () => {
  for (const { tool, tools, full, compact } of pairs) {
    const glossary = glossaryOf(tools);
    for (const [from, to] of [
      [full, compact],
      [full.routeTo ?? {}, compact.routeTo],
    ]) {
      for (const key of Object.keys(from).filter((key) => isProse(key) && key !== 'facts' && key !== 'brief')) {
        const kept = to[key] ?? '';
        if (key === 'howToSettle') {
          assert.match(tools.find(({ name }) => name === 'shop.do_action').description, /pending, ask did_it_work and do not repeat/);
        } else if (full.judgment === 'error' && full.reason.endsWith('_REQUIRED')) {
          assert.ok(glossary.some((entry) => /ran nothing/.test(entry.text) && pointsTo(compact, kept, entry)));
        } else {
          const cued = glossary.filter((entry) => pointsTo(compact, kept, entry));
          const unsaid = cued.reduce((rest, { text }) => rest.replace(text, ''), from[key]).trim();
          assert.ok(kept.includes(unsaid), `${tool} loses "${unsaid}" in ${JSON.stringify(compact)}`);
        }
      }
    }
  }
});

const entriesOf = (text) => text.split('\n').filter((line) => line.startsWith('- '));

/** Each wanted entry must have a line of its own, in the same order. */
function assertCovered(wanted, facts, covers) {
  const lines = entriesOf(facts);
  for (const entry of wanted) {
    const at = lines.findIndex((line) => line === entry || covers(line, entry));
    assert.ok(at >= 0, `${entry}\nis not covered by\n${facts}`);
    lines.splice(0, at + 1);
  }
}

function coversAttempt(line, entry) {
  const [, verdict, who, action, ground] = /^- (.+?): (\w+) fired (\S+); (.+)/.exec(entry) ?? [];
  const [, head, rest] = /^- (.+?: \w+ [\w.]+)(.*)/.exec(line) ?? [];
  return (
    head === `${verdict}: ${who} ${action}` && (verdict === 'happened' || ground.split(/ (?=\[)/).every((part) => rest.includes(part)))
  );
}

const FLAGS = {
  pending: /no report yet|has not settled|\[pending\]/,
  rejected: /rejected/,
  'outcome unknown': /^- unknown: |outcome unknown/,
  'rolled-back': /rolled.back/,
  superseded: /never seen|superseded/,
  'nothing wired to run it': /nothing is wired/,
  'declared writes not seen': /declared writes (were )?not seen/,
  // The brief still says this after the arrival was seen. Facts keep the move, and drop the doubt.
  'navigation only claimed': /, from |navigation only claimed/,
};

function coversHistory(rows) {
  return (line, entry) => {
    const [, who, action, does, move, flags] = /^- (\w+) fired (\S+) \((.+?)\)([^[]*)(.*)/.exec(entry) ?? [];
    if (/^- .+?: (\w+ [\w.]+)/.exec(line)?.[1] !== `${who} ${action}`) return false;
    const row = rows.find((row) => row.action === action);
    const told = `${line} (${row?.does}) ${row?.highEffect ? '[high-effect]' : ''}`;
    const flagged = Array.from(flags.matchAll(/\[(.+?)\]/g)).every(([flag, words]) => FLAGS[words]?.test(told) ?? told.includes(flag));
    return flagged && told.includes(`(${does})`) && told.includes(move.trim());
  };
}

/** Lines whose facts are a fixed text, a count, or given as data beside `facts`. */
const ELSEWHERE =
  /^(FACTS|Page:|Looking at:|History|Attempts|\(Earlier|On offer|No action is on offer|Nothing is pending|Nothing happened)/;

test('compact facts cover the entries and notes of both full summaries', () => {
  for (const { full, compact } of pairs.filter(({ tool }) => tool === 'whats_here')) {
    assertCovered(entriesOf(full.facts), compact.facts, coversAttempt);
    assertCovered(entriesOf(full.brief), compact.facts, coversHistory(compact.actions));
    const lines = compact.facts.split('\n');
    for (const note of `${full.facts}\n${full.brief}`.split('\n').filter((line) => !line.startsWith('- ') && !ELSEWHERE.test(line))) {
      const pending = /^(?:Pending|No report yet from): (.+)/.exec(note)?.[1].split(', ');
      const isOpen = (id) => lines.some((line) => line.includes(id) && /report yet|\[pending\]/.test(line));
      assert.ok(pending?.every(isOpen) ?? lines.includes(note), `${note}\nis not covered by\n${compact.facts}`);
    }
  }
});

test('the conversations reach the results that could lose something', () => {
  const seen = new Set(pairs.flatMap(({ full }) => [full.reason, full.judgment, ...Object.keys(full)]));
  const wanted = `UNKNOWN_ACTION ACTION_REQUIRED PAYLOAD_INVALID TOOL_DISABLED NOT_MATERIALIZED PRIOR_FIRE_PENDING DUPLICATE_EXECUTION
    APPROVAL_REQUIRED APPROVAL_DECLINED APPROVAL_STALE OFFER_REQUIRED OFFER_NOT_ON_RECORD WORLD_MOVED ACKNOWLEDGEMENT_REQUIRED
    APPROVAL_SPENT APPROVAL_REVOKED approval-withdrawn approval-no-longer-valid
    PRINCIPAL_NOT_ALLOWED EFFECT_NOT_VERIFIABLE needs-confirm declined blocked still-pending awaiting-human approved-not-yet-done done
    busy keptFrame withTheHuman executed writesObserved toNode outcomeNow arrival settledBy stillWorking alreadyTrue error data`;
  assert.deepEqual(
    wanted.split(/\s+/).filter((word) => !seen.has(word)),
    [],
  );
});
