// A small site for the extension's tests, which knows nothing of footfall.
import { html } from './pages.mjs';

const click = (name, more) => ({ kind: 'element', locator: { role: 'button', name }, actuation: 'click', ...more });

export const bankMap = {
  id: 'bank',
  pages: {
    account: {
      route: '/',
      shows: { balance: { text: { selector: '#balance' } } },
      areas: {
        payees: {
          repeats: true,
          rows: { selector: 'li', key: { text: 'b' } },
          actions: {
            star: { does: 'Star a payee', binding: click('Star'), verifyPage: { target: { selector: 'i' }, inRow: true, changed: true } },
          },
        },
      },
      actions: {
        pay: {
          does: 'Send money',
          confirm: true,
          binding: click('Pay', { fields: { amount: { name: 'Amount' }, code: { selector: '#code' } }, capture: true }),
          verifyPage: { target: { selector: '#balance' }, changed: true },
        },
        bonus: {
          does: 'Claim the welcome bonus',
          concurrency: { mode: 'once' },
          binding: click('Claim'),
          verifyPage: { target: { selector: '#claimed' }, is: 'visible' },
          verifyWithinMs: 15_000,
          rejectedWhen: { role: 'alert' },
        },
        leave: {
          does: 'Open the statement',
          goTo: 'statement',
          binding: { kind: 'element', locator: { role: 'link', name: 'Statement' }, actuation: 'click' },
          verifyPage: { route: '/statement' },
        },
      },
    },
    statement: { route: '/statement', actions: { back: { does: 'Go to the account', goTo: 'account', verifyPage: { route: '/' } } } },
  },
};

export const bankPages = () => ({
  '/': html(`
    <h1 id="balance">100</h1>
    <p role="alert">Your card expires soon.</p>
    <form onsubmit="balance.textContent -= amount.value; return false">
      <label>Amount <input id="amount"></label> <label>Code <input id="code" type="password"></label> <button>Pay</button>
    </form>
    <button onclick="sessionStorage.claims = Number(sessionStorage.claims ?? 0) + 1; fetch('/bonus', { method: 'POST' })">Claim</button> <p id="claimed" hidden>Claimed</p>
    <ul onclick="event.target.previousSibling.append('*')"><li><b>Ada</b><i></i><button>Star</button><li><b>Bo</b><i></i><button>Star</button></ul>
    <a href="/statement">Statement</a>`),
  '/bonus': '{}',
  '/statement': html('<h1>Statement</h1>'),
});
