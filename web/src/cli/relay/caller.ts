import { randomUUID } from 'node:crypto';
import type { ServeResult } from '../../api/types/index.js';
import type { Call, Outcome } from '../../transport/relay/protocol.js';
import { advise, cutShort, failure } from './answers.js';
import { PathRefused, withFiles } from './files.js';
import type { Hub } from './hub.js';
import { withoutTabs, withTab } from './ids.js';
import { HubLost } from './remote-hub.js';
import { PortUnavailable, type SharedPort } from './shared-port.js';

/** How many relays in a row may exit under one question. */
const MAX_HUBS = 5;

/** Makes one MCP client's calls, and keeps it to the tab that it was using. */
export class Caller {
  readonly #port: SharedPort;
  readonly #instance = randomUUID();
  readonly #folders: string[];
  #tab: string | undefined;

  /** `folders` are those from which files may be uploaded. */
  constructor(port: SharedPort, folders: string[]) {
    this.#port = port;
    this.#folders = folders;
  }

  async call(name: string, given: Record<string, unknown>, client: string | undefined, signal: AbortSignal): Promise<Outcome> {
    try {
      return name === 'list_tabs' ? await this.#ask((hub) => hub.list()) : await this.#callTab(name, given, client, signal);
    } catch (error) {
      if (!(error instanceof PortUnavailable)) throw error;
      return failure('PORT_UNAVAILABLE', { howToAct: `No tab can connect. Tell the person that ${error.message}` });
    }
  }

  async #callTab(name: string, { tab: given, ...rest }: Record<string, unknown>, client: string | undefined, signal: AbortSignal) {
    // Some models fill an optional argument with null or nothing.
    const named = (given ?? '') === '' ? undefined : JSON.stringify(given).replaceAll('"', '');
    const { args, tabs } = withoutTabs(rest);
    const [owner] = tabs;
    if (tabs.some((tab) => tab !== (named ?? owner))) return advise('WRONG_TAB', {});

    const wanted = named ?? owner ?? this.#tab;
    const wasUsed = wanted === owner || wanted === this.#tab;
    const { hub, chosen } = await this.#ask(async (hub) => ({ hub, chosen: await hub.choose({ tab: wanted, wasUsed }) }));
    // The client hears nothing of a call that it has cancelled, so that must not change which tab it is in.
    signal.throwIfAborted();
    if (!('tab' in chosen)) return this.#noteIfClosed(wanted, chosen);

    // To ask about another tab's fire is not to move to that tab, and a call that waited does not undo a later move.
    if (named) this.#tab = chosen.tab;
    else if (!owner) this.#tab ??= chosen.tab;
    const outcome = await this.#runWithFiles(hub, chosen.tab, { key: randomUUID(), name, args, client, instance: this.#instance }, signal);
    signal.throwIfAborted();
    return 'result' in outcome ? this.#noteIfClosed(chosen.tab, { result: withTab(outcome.result, chosen.tab) }) : outcome;
  }

  /** Once the client has been told that its tab has closed, it has none. */
  #noteIfClosed(tab: string | undefined, outcome: Outcome): Outcome {
    const reason: unknown = 'result' in outcome && outcome.result.reason;
    if (tab === this.#tab && (reason === 'TAB_CLOSED' || reason === 'NO_TAB')) this.#tab = undefined;
    return outcome;
  }

  /** A tab runs nothing of a call that gives files by path, and says where they are. The call then goes again, with their content. */
  async #runWithFiles(hub: Hub, tab: string, call: Call, signal: AbortSignal): Promise<Outcome> {
    const outcome = await this.#run(hub, tab, call, signal);
    const { reason, pathsAt } = Object('result' in outcome && outcome.result);
    if (reason !== 'PATH_REFUSED') return outcome;
    try {
      const args = await withFiles(Object(call.args), pathsAt, this.#folders);
      signal.throwIfAborted();
      return await this.#run(hub, tab, { ...call, key: randomUUID(), args }, signal);
    } catch (error) {
      if (!(error instanceof PathRefused)) throw error;
      return failure('PATH_REFUSED', { issues: `${error.message} Nothing was done.` });
    }
  }

  /** If the relay in between exits, the call is not sent again: the tab is asked what came of it. */
  async #run(hub: Hub, tab: string, call: Call, signal: AbortSignal): Promise<Outcome> {
    let first: ServeResult | undefined;
    const onProgress = (latest: ServeResult) => {
      first = latest;
    };
    try {
      return await hub.run(tab, call, { signal, onProgress });
    } catch (error) {
      if (!(error instanceof HubLost)) throw error;
      const recalled = await this.#ask((next) => next.recall(tab, call.key)).catch(() => undefined);
      return recalled ?? cutShort('CALL_CUT_OFF', tab, first);
    }
  }

  /** For a question that changes nothing, and so can be put again to the next relay that has the port. */
  async #ask<Value>(question: (hub: Hub) => Promise<Value>): Promise<Value> {
    for (let hubs = 1; ; hubs++) {
      try {
        return await question(await this.#port.hub());
      } catch (error) {
        if (!(error instanceof HubLost) || hubs === MAX_HUBS) throw error;
      }
    }
  }
}
