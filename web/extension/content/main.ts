// The content script. It runs in the top frame of each site that is switched on, and does what the worker orders.

import { wasRevisited } from '../../src/api/session/storage.js';
import type { PageEvent } from '../../src/dom/channel.js';
import { signalsOf } from '../../src/dom/observe/signals.js';
import { Page } from '../../src/dom/page.js';
import { isRunning, onRunningChange } from '../../src/dom/read/presence.js';
import { elementOf } from '../../src/dom/read/refs.js';
import { EarlyGestures } from '../../src/dom/sense/early.js';
import { documentIsReady } from '../../src/host/document.js';
import { drawOutline } from '../../src/ui/inspector/outline.js';
import { type Hello, SUMMONS, type ToPage } from '../messages.js';
import { hooksInPage } from './facts.js';
import { Line } from './line.js';
import { PageTools } from './webmcp.js';

/** The script can be both registered for a tab and injected into it. */
const RUNNING = Symbol.for('footfall.extension');

function run(): void {
  const signals = signalsOf(window);
  signals.hooks = hooksInPage;
  const dropSignals = signals.keep();
  let early: EarlyGestures | undefined = new EarlyGestures(document, false);
  let page: Page | undefined;
  let eraseOutline: (() => void) | undefined;
  let greeted = false;
  const script = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const line = new Line({ hello, receive, dropped: () => tools.cutOff(), orphaned: switchOff });
  const tools = new PageTools((message) => {
    line.connect();
    line.post(message);
  });

  function hello(): Hello {
    const revisited = greeted || wasRevisited();
    return { type: 'hello', script, revisited, native: isRunning() };
  }

  function emit(event: PageEvent): void {
    if (event.type === 'changed') line.tell({ type: 'changed' });
    else line.report(event);
  }

  function serve(map: object | undefined): void {
    if (map) {
      early?.plan(map);
      page ??= new Page({ emit, late: true, early });
    } else {
      early?.stop();
      dropSignals();
      page?.close();
      eraseOutline?.();
      early = page = undefined;
    }
  }

  function receive(message: ToPage): void {
    greeted = true;
    switch (message.type) {
      case 'off':
        switchOff();
        break;
      case 'orders':
        line.eager = message.paired;
        serve(message.map);
        break;
      case 'tools':
        tools.offer(isRunning() ? [] : message.tools);
        break;
      case 'call':
        tools.receive(message);
        break;
      case 'outline':
        eraseOutline?.();
        eraseOutline = drawOutline(message.refs.flatMap((ref) => elementOf(ref) ?? []));
        break;
      case 'command':
        page?.handle(message.command, (event) => line.post({ type: 'answer', visit: message.visit, event }));
    }
  }

  const summoned = (message: unknown) => void (message === SUMMONS && line.connect());
  const stopAsking = onRunningChange(() => {
    // The page may be about to register tools of the same names.
    if (isRunning()) tools.withdraw();
    line.tell(hello());
  });

  function switchOff(): void {
    line.close();
    tools.withdraw();
    serve(undefined);
    stopAsking();
    chrome.runtime?.onMessage?.removeListener(summoned);
    Reflect.deleteProperty(globalThis, RUNNING);
  }

  Reflect.set(globalThis, RUNNING, true);
  chrome.runtime.onMessage.addListener(summoned);
  documentIsReady().then(() => line.start());
}

if (!(RUNNING in globalThis)) run();
