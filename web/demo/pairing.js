// A form that pairs this tab with a relay, and shows how the connection stands.
import { h } from './dom.js';

/** @import { InteractionSession } from '../src/index.js' */
/** @import { RelayConnection, RelayStatus } from '../src/transport/relay/index.js' */
/** @typedef {{url: string, token: string}} Pairing */

const KEY = 'shop:pairing';
const LABELS = { connecting: 'connecting', connected: 'connected', waiting: 'waiting', refused: 'refused', stopped: 'not connected' };
const HINT = 'Add the relay to your MCP client, then paste the token that `npx --no footfall token` prints.';

/**
 * Returns the form, folded away. It connects at once if this tab was paired before a reload.
 * @param {InteractionSession} session
 */
export function pairingOf(session) {
  const saved = recall();
  const url = h('input', { 'aria-label': 'Relay address', value: saved?.url ?? 'ws://127.0.0.1:7423', required: '', spellcheck: 'false' });
  const token = h('input', { 'aria-label': 'Pairing token', placeholder: 'token', type: 'password', required: '', autocomplete: 'off' });
  const button = h('button', { type: 'submit' });
  const badge = h('span', { class: 'status', role: 'status' });
  const detail = h('p', { 'aria-live': 'polite' });
  const form = h('form', {}, url, token, button);
  const element = h('details', { class: 'pairing' }, h('summary', {}, 'Connect your own agent', badge), form, detail);

  /** @type {RelayConnection | undefined} */
  let connection;

  /** @param {RelayStatus} status */
  function show(status) {
    const isOver = status.state === 'refused' || status.state === 'stopped';
    if (isOver) remember(undefined);
    if (status.state === 'refused') element.open = true;
    element.dataset.state = status.state;
    badge.textContent = LABELS[status.state];
    const text = 'message' in status ? status.message : 'tab' in status ? `Your MCP client sees this tab as \`${status.tab}\`.` : HINT;
    detail.replaceChildren(...text.split('`').map((part, at) => (at % 2 ? h('code', {}, part) : part)));
    button.textContent = isOver ? 'Connect' : 'Disconnect';
    url.disabled = token.disabled = !isOver;
  }

  function connect() {
    const pairing = { url: url.value, token: token.value };
    connection?.stop();
    remember(pairing);
    try {
      connection = Footfall.connectRelay(session, { ...pairing, onStatus: show });
    } catch (error) {
      show({ state: 'refused', message: /** @type {Error} */ (error).message });
    }
  }

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (token.disabled) connection?.stop();
    else connect();
  });
  token.value = saved?.token ?? '';
  if (saved) connect();
  else show({ state: 'stopped' });
  return element;
}

/** @returns {Pairing | undefined} */
function recall() {
  try {
    return JSON.parse(sessionStorage[KEY]);
  } catch {
    return undefined;
  }
}

/**
 * Where storage is blocked, a pairing lasts until the next load.
 * @param {Pairing | undefined} pairing
 */
function remember(pairing) {
  try {
    if (pairing) sessionStorage.setItem(KEY, JSON.stringify(pairing));
    else sessionStorage.removeItem(KEY);
  } catch {}
}
