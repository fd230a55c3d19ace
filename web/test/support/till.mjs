// A page whose one order may be placed only once.
import { html } from './pages.mjs';

const click = (name) => ({ kind: 'element', locator: { role: 'button', name }, actuation: 'click' });

export const tillMap = {
  id: 'till',
  pages: {
    home: {
      route: '/',
      actions: {
        order: {
          does: 'Place the order',
          concurrency: { mode: 'once' },
          binding: click('Order'),
          verifyPage: { target: { role: 'status' }, text: 'Ordered' },
        },
        help: { does: 'Show help', binding: click('Help') },
      },
    },
  },
};

export const tillPage = (tag = '') =>
  html(`${tag}<button id=order>Order</button><button>Help</button><p role=status id=said></p>
    <script>window.orders = 0; order.onclick = () => (said.textContent = 'Ordered ' + ++orders)</script>`);

export const ordersIn = async (...pages) => (await Promise.all(pages.map((page) => page.evaluate('orders')))).reduce((a, b) => a + b);
