// Runs in the page, bundled with React's development build. The global `rig` renders the hooks against spies.
import * as React from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { ControlSurfaceProvider, useControl, useWorking } from '../../dist/react.js';

const { createElement: h } = React;
const calls = [];
const never = new Promise(() => {});
const note = (...parts) =>
  void calls.push(parts.map((part) => (typeof part === 'string' ? part : (JSON.stringify(part) ?? 'undefined'))).join(' '));
console.error = (...parts) => note('console.error', String(parts));

function Control({ tag = 'button', onSuspend, ...spec }) {
  const ref = useControl(spec);
  if (onSuspend) {
    onSuspend();
    React.use(never);
  }
  return h(tag, { ref }, 'Send');
}

function Working(spec) {
  useWorking(spec);
  return null;
}

let root;

globalThis.rig = {
  declarations: [],
  warnings: [],

  /** Starts afresh. Each of the renders that follow returns the calls that it caused. */
  begin({ strict = false } = {}) {
    root = createRoot(document.body.appendChild(document.createElement('div')));
    calls.length = rig.declarations.length = rig.warnings.length = 0;
    rig.wrap = (tree) => h(strict ? React.StrictMode : React.Fragment, null, tree);
  },
  render(tree) {
    flushSync(() => root.render(rig.wrap(tree)));
    return calls.splice(0).join('; ');
  },
  controlTree: (watch, props) => h(ControlSurfaceProvider, { watch }, h(Control, { edge: 'home.send', ...props })),
  control: (watch, props) => rig.render(rig.controlTree(watch, props)),
  working: (spec) => rig.render(h(Working, spec)),

  /** Renders a control in a transition that never commits, and resolves once React has tried it. */
  abandon: (watch, props) =>
    new Promise((onSuspend) => React.startTransition(() => root.render(rig.wrap(rig.controlTree(watch, { ...props, onSuspend }))))),

  watcher: (name) => ({
    attach(declaration) {
      rig.declarations.push(declaration);
      note(name, 'attach', declaration.element.localName, ...Object.keys(declaration).slice(2));
      return { detach: () => note(name, 'detach') };
    },
  }),
  session: (name) => ({
    beginWork(label, options) {
      note('begin', label, options);
      return { done: (error) => note('done', error) };
    },
    warn(message) {
      rig.warnings.push(message);
      note(name, 'warn');
    },
  }),
  action: (name) => ({ setBusy: (label) => note(name, label) }),
};
