// Draws the pairing control, and takes a person's own input on it. The app hears none of that input.

import { listen } from '../../dom/events.js';
import { BESIDE } from '../../dom/read/tree.js';
import type { RelayStatus } from '../../transport/relay/client.js';
import { ownRoot } from '../own-root.js';
import type { Pairing } from './stored.js';
import { STYLES } from './styles.js';

const EVENTS = (
  'keydown keypress keyup beforeinput input textInput paste copy cut compositionstart compositionupdate compositionend ' +
  'focus blur focusin focusout pointerdown pointerup mousedown mouseup touchstart touchend click dblclick contextmenu drop'
).split(' ');

const LABELS: Record<RelayStatus['state'], string> = {
  stopped: 'Connect an agent',
  connecting: 'Connecting to agent',
  connected: 'Agent connected',
  waiting: 'Waiting for agent',
  refused: 'Pairing refused',
};

function explain(status: RelayStatus): string {
  if ('message' in status) return status.message.replace(/^footfall: /, '');
  if ('tab' in status) return `An agent can read and use this site as you. It knows this tab as \`${status.tab}\`.`;
  if (status.state === 'connecting') return 'Getting ready, and looking for the relay.';
  return 'To let your agent use this site as you, add the relay to your MCP client and paste what `footfall token` prints.';
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export interface Control {
  /** `pairing` is the one in force, if any. */
  show(status: RelayStatus, pairing: Pairing | undefined): void;
  remove(): void;
}

export interface ControlOptions {
  url: string;
  container: Element | undefined;
  connect(pairing: Pairing): void;
  disconnect(): void;
}

export function drawControl(options: ControlOptions): Control {
  const token = make('input', { type: 'password', autocomplete: 'off' });
  const url = make('input', { value: options.url, spellcheck: false, autocomplete: 'off' });
  const fields = make('div', {}, make('label', {}, 'Pairing token', token), make('label', {}, 'Relay address', url));
  const connect = make('button', { className: 'connect' }, 'Connect');
  const disconnect = make('button', {}, 'Disconnect');
  const explanation = make('p', { ariaLive: 'polite' });
  const buttons = make('div', { className: 'buttons' }, disconnect, connect);
  const panel = make('div', { className: 'panel', hidden: true }, explanation, fields, buttons);
  const toggle = make('button', { className: 'toggle', ariaExpanded: 'false' });
  const frame = make('aside', { lang: 'en', dir: 'ltr', ariaLabel: 'Agent pairing' }, toggle, panel);

  const root = ownRoot('footfall-pairing', STYLES);
  const host = root.host as HTMLElement;
  root.append(frame);

  function setOpen(open: boolean): void {
    if (!open && root.activeElement) toggle.focus();
    panel.hidden = !open;
    toggle.ariaExpanded = String(open);
    if (open && !fields.hidden) token.focus();
  }

  function submit(): void {
    const pairing = { url: url.value.trim(), token: token.value.trim() };
    token.value = '';
    if (pairing.token) options.connect(pairing);
    else token.focus();
  }

  function clicked(target: unknown): void {
    if (target === toggle) setOpen(Boolean(panel.hidden));
    else if (target === connect) submit();
    else if (target === disconnect) options.disconnect();
  }

  function keyed(event: KeyboardEvent, target: unknown): void {
    if (event.key === 'Escape') setOpen(false);
    else if (event.key === 'Enter' && (target === token || target === url)) submit();
    else return;
    event.preventDefault();
  }

  const stopListening = listen(window, EVENTS, (event) => {
    const path = event.composedPath();
    if (!path.includes(host)) {
      if (event.type === 'click' && event.isTrusted && frame.popover) setOpen(false);
      return;
    }
    event.stopImmediatePropagation();
    if (!event.isTrusted) return;
    // The second half of a double click on Connect would land on Disconnect.
    if (event.type === 'click' && (event as MouseEvent).detail < 2) clicked(path[0]);
    if (event.type === 'keydown') keyed(event as KeyboardEvent, path[0]);
  });

  /** Outside the body it outlasts a body that is swapped, and an app that renders the whole document has it put back. */
  function float(): void {
    if (!host.isConnected) document.documentElement.append(host);
    frame.togglePopover(true);
  }
  const observer = new MutationObserver(float);
  if (options.container) options.container.append(host);
  else {
    host.setAttribute(BESIDE, '');
    frame.popover = 'manual';
    float();
    observer.observe(document.documentElement, { childList: true });
  }

  return {
    show(status, pairing) {
      const focused = root.activeElement;
      const needsToken = status.state === 'stopped' || status.state === 'refused';
      frame.className = status.state;
      toggle.textContent = LABELS[status.state];
      const parts = explain(status).split('`');
      explanation.replaceChildren(...parts.map((part, at) => (at % 2 ? make('code', {}, part) : part)));
      fields.hidden = !needsToken;
      connect.hidden = !needsToken;
      disconnect.hidden = !pairing;
      if (pairing) url.value = pairing.url;
      if (focused?.closest('[hidden]')) toggle.focus();
      if (status.state === 'connected') setOpen(false);
    },
    remove() {
      observer.disconnect();
      stopListening();
      host.remove();
    },
  };
}
