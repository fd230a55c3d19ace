// The content script. It runs in the top frame of each site that is switched on, and does what the worker orders.

import { wasRevisited } from '../../src/api/session/storage.js';
import { isRunning, onRunningChange } from '../../src/dom/read/presence.js';
import { observeLessons } from '../../src/dom/teach/observe.js';
import { documentIsReady, navigate } from '../../src/host/document.js';
import { EarlyGestures } from '../../src/host/early.js';
import { type Hello, SUMMONS, type ToPage } from '../messages.js';
import { Line } from './line.js';
import { Stage } from './stage.js';

/** The script can be both registered for a tab and injected into it. */
const RUNNING = Symbol.for('footfall.extension');

function run(): void {
  let early: EarlyGestures | undefined = new EarlyGestures(document, false);
  let stage: Stage | undefined;
  let lessons: { stop(): void } | undefined;
  let greeted = false;
  const script = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const line = new Line({ hello, receive, orphaned: switchOff });

  function hello(): Hello {
    const revisited = greeted || wasRevisited();
    return { type: 'hello', script, revisited, native: isRunning() };
  }

  function serve(map: object | undefined): void {
    if (map) {
      early?.plan(map);
      stage ??= new Stage(line);
    } else {
      early?.stop();
      stage?.close();
      early = stage = undefined;
    }
  }

  function teach(teaching: boolean): void {
    if (teaching) lessons ??= observeLessons(document, (lesson) => line.report({ type: 'lesson', lesson }));
    else {
      lessons?.stop();
      lessons = undefined;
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
        teach(message.teaching);
        break;
      case 'hear':
        stage?.hear(message.hearing);
        if (stage) early?.replay(() => stage as Stage);
        if (early) line.tell({ type: 'changed' });
        early = undefined;
        break;
      case 'outline':
        stage?.outline(message.refs);
        break;
      case 'navigate':
        navigate(message.href);
        break;
      case 'command':
      case 'describe':
        stage?.run(message);
    }
  }

  const summoned = (message: unknown) => void (message === SUMMONS && line.connect());
  const stopAsking = onRunningChange(() => line.tell(hello()));

  function switchOff(): void {
    line.close();
    serve(undefined);
    teach(false);
    stopAsking();
    chrome.runtime?.onMessage?.removeListener(summoned);
    Reflect.deleteProperty(globalThis, RUNNING);
  }

  Reflect.set(globalThis, RUNNING, true);
  chrome.runtime.onMessage.addListener(summoned);
  documentIsReady().then(() => line.start());
}

if (!(RUNNING in globalThis)) run();
