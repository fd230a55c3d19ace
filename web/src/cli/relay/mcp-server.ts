// The relay's tools: which tab a call goes to, and what the model is told when it cannot get there.

import { readFileSync } from 'node:fs';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type * as T from '../../api/types/index.js';
import { pure } from '../../bridge/pure.js';
import type { McpResult } from '../../transport/mcp-result.js';
import type { Listener } from './listener.js';
import type { Tabs } from './tabs.js';

/** How many pages in a row may go away before they have taken a call. */
const MAX_PAGES = 3;

const LEARN_THE_OUTCOME =
  'An action may have run, so do not repeat it. Call whats_here, then did_it_work with its lastFire, and check that did names your action. ' +
  'With no lastFire, judge by what whats_here shows. If the tab is gone, ask the person.';

/** What to do about each failure. A page's own text is never part of these. */
const ADVICE = {
  UNKNOWN_TAB: 'No connected tab has that id, so nothing was done. Give one from tabs as tab.',
  AMBIGUOUS_TAB: 'Several tabs are connected, so nothing was done. Give one from tabs as tab.',
  TAB_NOT_RESPONDING:
    'The tab is frozen, busy or showing a dialog, so the call was not sent. Ask the person to bring the tab to the front, then call again.',
  CALL_CUT_OFF: `The tab loaded another page, or was closed, before it answered. ${LEARN_THE_OUTCOME}`,
  CALL_TIMED_OUT: `The tab was sent the call and stopped responding. Ask the person to bring it to the front. ${LEARN_THE_OUTCOME}`,
};

const json = (result: object): McpResult => ({ content: [{ type: 'text', text: JSON.stringify(result) }] });
const failure = (reason: string, fields: object) => json({ ok: false, judgment: 'error', reason, ...fields });
const advise = (reason: keyof typeof ADVICE, fields: object) => failure(reason, { ...fields, howToAct: ADVICE[reason] });

export function relayServer(tabs: Tabs, listener: Listener): Server {
  const tools = pure().call<T.MCPToolDescription[]>('relayTools');
  const names = tools.map(({ name }) => name);
  const howToConnect = () =>
    `No tab is connected. Ask the person to ${listener.howToPair}. An app that is not on localhost also needs the relay's --allow-origin.`;

  async function listTabs(): Promise<McpResult> {
    const rows = await tabs.list();
    return json({ tabs: rows, ...(rows.length === 0 && { howToAct: howToConnect() }) });
  }

  function noSuchTab(): McpResult {
    const rows = tabs.known();
    return rows.length > 0 ? advise('UNKNOWN_TAB', { tabs: rows }) : failure('NO_TAB', { howToAct: howToConnect() });
  }

  /** Sends a call at most once, and only to a page that has just shown that it is running. So none waits in a frozen tab to run later. */
  async function forward(tab: string, name: string, args: unknown, cancelled: AbortSignal): Promise<McpResult> {
    for (let page = 0; page < MAX_PAGES; page++) {
      const peer = await tabs.find(tab);
      if (!peer) return noSuchTab();
      const state = await peer.probe();
      if (state === 'closed') continue;
      if (state === 'frozen') break;
      cancelled.throwIfAborted();
      const answer = await peer.call(name, args);
      return typeof answer === 'object' ? answer : advise(answer === 'closed' ? 'CALL_CUT_OFF' : 'CALL_TIMED_OUT', { tab });
    }
    return advise('TAB_NOT_RESPONDING', { tab });
  }

  async function call(name: string, { tab, ...args }: Record<string, unknown>, cancelled: AbortSignal): Promise<McpResult> {
    if (!names.includes(name)) return { ...failure('UNKNOWN_TOOL', { tools: names }), isError: true };
    const problem = await listener.listen();
    if (problem) return failure('PORT_UNAVAILABLE', { howToAct: `No tab can connect. Tell the person that ${problem}` });
    if (name === 'list_tabs') return listTabs();

    // Some models fill an optional argument with null or nothing.
    const [chosen, another] = (tab ?? '') === '' ? await tabs.ids() : [tab];
    if (another) return advise('AMBIGUOUS_TAB', { tabs: tabs.known() });
    return typeof chosen === 'string' ? forward(chosen, name, args, cancelled) : noSuchTab();
  }

  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const server = new Server({ name: 'footfall', version }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => call(params.name, params.arguments ?? {}, signal));
  return server;
}
